//! Reads game trees, and explains and draws their search.
