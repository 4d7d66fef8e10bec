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
    let lunch = json!({ "tx_id": "manual-20260301-3f2a00", "direction": "expense", "amount": 28 });
    bench.seed("fin_transactions", [lunch]);
    bench.file("Pictures/receipt.png", include_bytes!("../../fixtures/images/gradient.png"));
    bench.file("vault/日记/2026-03-01.md", "精力管理");
    bench.file("vault/archive/profile.md", "早起");
    bench.cli(&["note", "add", "可撤销", "--yes"]).data();
    bench.with("WB_VAULT_DIR", "~/vault").with("WORKLORE_TOKEN", "test")
}

/// The code with which an example fails here because its service is not there.
pub fn obstacle(_bench: &Bench, spec: &Spec) -> Option<&'static str> {
    match spec.name {
        "lore search" | "lore get" | "lore suggest" | "lore verify" => Some("NETWORK"),
        // Their preview is a diff against the published story.
        "lore edit" | "lore suggest-edit" => Some("NETWORK"),
        _ => None,
    }
}
