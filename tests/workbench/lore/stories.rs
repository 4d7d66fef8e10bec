//! What the stand-in's tools, lists and resources answer.

use serde_json::{Value, json};

use crate::support::Json;

pub const SLUG: &str = "2026-03-01-back-up-sqlite";
pub const LONG_SLUG: &str = "a-long-one-";
pub const STORY: &str = "---\ntitle: \"Back up SQLite: 备份\"\ndate: 2026-03-01\n---\n# Back up SQLite\n\n\
    Copying the live file lost rows.\n\n## Reproduce this\nSteps: run VACUUM INTO.\n";
pub const PUBLIC_TOOLS: [&str; 4] =
    ["search_stories", "get_story", "suggest_for_project", "check_capability"];
const INERT: &str = "T0 · inert — touches nothing";

/// Just over 60 KB.
pub fn long_story() -> String {
    (0..1500).map(|step| format!("第 {step} 步：check the \"backup\" again.\n")).collect()
}

fn markdown(slug: &str) -> Option<String> {
    match slug {
        SLUG => Some(STORY.to_owned()),
        LONG_SLUG => Some(long_story()),
        _ => None,
    }
}

/// A result, or the code and message of a JSON-RPC error.
pub fn answer(method: &str, params: &Value) -> Result<Value, (i64, &'static str)> {
    Ok(match method {
        "initialize" => json!({
            "protocolVersion": "2025-06-18", "capabilities": { "tools": {}, "resources": {} },
            "serverInfo": { "name": "worklore", "version": "0.7.0" },
        }),
        "ping" => json!({}),
        "tools/list" => {
            let tool = |name| json!({ "name": name, "inputSchema": { "type": "object" } });
            json!({ "tools": PUBLIC_TOOLS.map(tool) })
        }
        "resources/list" => {
            json!({ "resources": [{ "uri": "worklore://guide", "name": "guide" }] })
        }
        "resources/templates/list" => json!({ "resourceTemplates": [] }),
        "resources/read" => resource(params.text("uri")).ok_or((-32002, "no such resource"))?,
        "tools/call" => match tool(params.text("name"), &params["arguments"]) {
            // Not our indentation, so that a result which we had put together again would differ.
            Ok(data) => json!({
                "content": [{ "type": "text", "text": format!("{data:#}").replace("  ", " ") }],
                "structuredContent": data, "isError": false,
            }),
            Err(refusal) => {
                json!({ "content": [{ "type": "text", "text": refusal }], "isError": true })
            }
        },
        _ => return Err((-32601, "method not found")),
    })
}

fn resource(uri: &str) -> Option<Value> {
    let text = match uri.strip_prefix("worklore://")? {
        name @ ("guide" | "story-format" | "access") => format!("# About {name}\n"),
        story => markdown(story.strip_prefix("story/")?)?,
    };
    Some(json!({ "contents": [{ "uri": uri, "mimeType": "text/markdown", "text": text }] }))
}

fn tool(name: &str, arguments: &Value) -> Result<Value, String> {
    let slug = arguments["slug"].as_str().unwrap_or(SLUG);
    if slug == "withdrawn" {
        return Ok(json!({ "slug": slug, "withdrawn": true }));
    }
    let story = markdown(slug).ok_or(format!("story not found: {slug}"))?;
    let item = |number: usize| {
        json!({
            "slug": format!("story-{number}"), "title": format!("Story {number}"), "tier": "T0",
            "capability": INERT, "summary": "备份".repeat(50), "stack": null,
        })
    };
    Ok(match (name, arguments["query"].as_str()) {
        ("search_stories", Some("bare")) => {
            json!({ "stories": [{ "slug": "bare", "tier": "T3" }] })
        }
        ("search_stories", query) => {
            let stories: Vec<_> = (0..if query.is_some() { 2 } else { 40 }).map(item).collect();
            json!({ "query": query, "count": stories.len(), "stories": stories, "added_later": { "n": 1.5 } })
        }
        ("suggest_for_project", _) => json!({ "suggested": [item(0)], "note": "three at most" }),
        ("get_story", _) => json!({
            "slug": slug, "markdown": story, "has_check": true,
            "capability": { "tier": "T0", "summary": INERT, "tier_label": "Inert", "findings": [] },
        }),
        ("check_capability", _) if arguments["expected_sha256"].is_string() => {
            return Err("what arrived has another hash".to_owned());
        }
        ("check_capability", _) => json!({
            "tier": "T2", "tier_label": "Network", "scanner_version": "0.4.0", "findings": [],
        }),
        _ => json!({ "ok": true, "slug": slug, "url": format!("https://example.com/s/{slug}") }),
    })
}
