//! Runs the real `secateur` binary.

mod batch;
mod check;
mod frame;
mod play;
mod run;
mod search;
mod solve;
