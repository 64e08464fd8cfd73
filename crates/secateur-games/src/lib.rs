//! The games that come with Secateur.
