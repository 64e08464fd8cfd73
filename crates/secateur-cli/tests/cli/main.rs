//! Runs the real `secateur` binary.

mod frame;
mod run;
