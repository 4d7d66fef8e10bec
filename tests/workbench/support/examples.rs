//! A workbench in which every command's example finds what it names.

use serde_json::json;
use wb_mcp::grammar::{Spec, words::split};

use super::{Bench, Envelope};

const ID: &str = "3f2a0000-0000-4000-8000-000000000000";

pub fn words(spec: &Spec) -> Vec<String> {
    split(spec.example).unwrap().into_iter().map(|word| word.text).collect()
}

pub fn furnish(bench: &Bench) -> Bench {
    for table in ["todos", "notes", "diaries", "people"] {
        bench.seed(table, [json!({ "id": ID })]);
    }
    bench.cli(&["note", "add", "可撤销", "--yes"]).data();
    bench.clone()
}

/// The code with which an example fails here because its service is not there.
pub fn obstacle(_bench: &Bench, _spec: &Spec) -> Option<&'static str> {
    None
}
