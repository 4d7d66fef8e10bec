//! `search`, `table`, and the reads of the tables that have no family.

mod fill;
mod lists;
mod rows;
mod search;

use serde_json::Value;

use crate::support::Bench;

/// `actual` has each of the members of `expected`.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(key), Some(value), "{key} of {actual}");
    }
}

/// Each command, though confirmed, is refused with its cause, and the store stays as it was.
#[track_caller]
pub fn assert_refused(bench: &Bench, refusals: &[(&str, &str)]) {
    crate::capture::assert_refused(bench, "VALIDATION", refusals);
}
