//! Runs the real `secateur` binary.

mod batch;
mod check;
mod contest;
mod database;
mod dice;
mod files;
mod frame;
mod learn;
mod limits;
mod play;
mod review;
mod run;
mod search;
mod solve;
mod strategy;
mod surface;
mod trees;
