//! Programs written against each release. They are never edited, so no lint applies to them.

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic)]
#[path = "../../../tests/compat/rust_0_1.rs"]
mod rust_0_1;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic)]
#[path = "../../../tests/compat/rust_0_2.rs"]
mod rust_0_2;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic)]
#[path = "../../../tests/compat/rust_0_2_ranks.rs"]
mod rust_0_2_ranks;
