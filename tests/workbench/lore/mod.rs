//! worklore, the scanner and the fingerprint.

mod authority;
mod faults;
mod fingerprint;
mod reads;
mod scanner;
mod sign_in;
pub mod stand_in;
pub mod stories;
mod verify;
mod writes;

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Client, Json};

const WRITE_TOOLS: [&str; 5] =
    ["report_reproduction", "report_check", "publish_story", "edit_story", "suggest_edit"];

/// A tool's MCP result, for the tools that have no envelope.
#[track_caller]
fn result_of(client: &mut Client, tool: &str, arguments: Value) -> Value {
    let id = client.send_call(tool, arguments);
    let mut reply = client.reply(id);
    assert!(reply["result"].is_object(), "{reply}");
    reply["result"].take()
}

fn offered_writes(client: &mut Client) -> usize {
    client.tools().iter().filter(|tool| WRITE_TOOLS.contains(&tool.text("name"))).count()
}

/// Put together here so that no tracked file holds something that looks like a secret.
fn made_up() -> String {
    ["h4Tn", "8Wq2", "Zc6v", "1Kp9", "Rd3m", "7Fs5"].concat()
}

#[track_caller]
fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn utf8(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
