//! The `fin` family.

mod booking;
mod classifier;
mod totals;
