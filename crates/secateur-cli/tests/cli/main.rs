//! Runs the real `secateur` binary.

mod batch;
mod check;
mod contest;
mod frame;
mod play;
mod run;
mod search;
mod solve;
mod strategy;
mod trees;
