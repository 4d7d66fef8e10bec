//! The `dev-task` family.

mod artifacts;
mod closing;

use serde_json::Value;

use crate::capture::added;
use crate::support::{Client, Json};

const KEYS: [&str; 9] = ["brief", "prd", "tdd", "wbs", "dev", "handoff", "release", "test", "wrap"];

/// The ids of a new task and of its one bug.
fn start(client: &mut Client) -> (String, String) {
    let bug = added(client, "bug add 看板闪烁");
    (client.run(&format!("dev-task create --title 修看板 --bugs {bug}")).text("id").to_owned(), bug)
}

fn stage<'a>(task: &'a Value, key: &str) -> &'a Value {
    task.items("stages").iter().find(|stage| stage["key"] == key).unwrap()
}
