//! Killed processes, full disks and read-only folders.
#![cfg(unix)]

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::time::Duration;
use std::{iter, thread};

use serde_json::{Value, json};

use crate::support::{Bench, Client, Envelope, Json};

#[track_caller]
fn assert_intact(bench: &Bench) {
    let database = bench.database();
    let verdict: String =
        database.query_row("pragma integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
}

#[test]
fn a_kill_at_any_moment_loses_no_acknowledged_write_and_leaves_no_half() {
    let bench = Bench::local();
    let mut random = fastrand::Rng::with_seed(2026);
    let (mut acknowledged, mut sent) = (HashSet::new(), 0);
    for round in 0..100 {
        let mut client = bench.client();
        for n in 0..40 {
            let command = format!("idea add 第{round}轮第{n}条");
            client.send_call("wb_todo", json!({ "command": command, "confirm": true }));
            sent += 1;
        }
        // The first rounds are killed while the database is still being created.
        let awaited = if round < 5 { 0 } else { random.usize(..6) };
        let mut lines: Vec<_> = (0..awaited).map(|_| client.next_line().unwrap()).collect();
        thread::sleep(Duration::from_micros(random.u64(..8000)));
        client.child.kill().unwrap();
        lines.extend(iter::from_fn(|| client.next_line()));
        for reply in lines.iter().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
            let data = reply["result"]["structuredContent"].clone().data();
            acknowledged.insert(data.text("writes/0/id").to_owned());
        }
    }

    let stored = json!(bench.dump());
    let ids: HashSet<_> = stored.column("ai_ideas", "id").into_iter().collect();
    assert!(acknowledged.len() > 100 && ids.len() < sent, "the kills must land among the writes");
    assert!(acknowledged.iter().all(|id| ids.contains(id.as_str())));
    // Each write is an idea, its todo, their audit rows, a journal entry, counts and index entries.
    assert_eq!(HashSet::from_iter(stored.column("todos", "dev_idea_id")), ids);
    assert!(HashSet::from_iter(stored.column("action_logs", "target_id")).is_superset(&ids));
    assert_eq!(stored.items("action_logs").len(), 2 * ids.len());
    let count = |command: &[&str], key: &str| bench.cli(command).data()[key].take();
    assert_eq!(count(&["history", "--all"], "count"), ids.len());
    assert_eq!(count(&["todo", "list", "--limit", "1"], "total"), ids.len());
    let indexed = "select count(*) from wb_search where wb_search match '轮第'";
    assert_eq!(bench.database().query_row(indexed, [], |row| row.get(0)), Ok(2 * ids.len() as i64));
    assert_intact(&bench);
}

#[test]
fn a_full_disk_gives_a_clear_error_and_loses_nothing() {
    let bench = Bench::local();
    bench.cli(&["note", "add", "原有", "--yes"]).data();
    // A limit on file size fails each write past it, as a full disk does, and needs no privilege.
    let mut limited = bench.command_for("/bin/sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 3000; exec \"$0\"", env!("CARGO_BIN_EXE_wb-mcp")]);
    let mut client = Client::connect(limited, "2025-11-25");
    let note = json!({ "content": "满".repeat(30_000), "confirm": true });
    let mut replies = (0..100).map(|_| client.call("wb_note_add", note.clone())).enumerate();
    let (written, refusal) = replies.find(|(_, reply)| reply["success"] == false).unwrap();
    let error = refusal.error("ERROR");
    assert!(error.text("message").contains("nothing was changed; the disk is full"), "{error}");
    assert_eq!(client.run("note list --fields id")["total"], 1 + written);
    drop(client);

    bench.cli(&["note", "add", "腾出空间之后", "--yes"]).data();
    assert_eq!(bench.rows("notes").len(), 2 + written);
    assert_intact(&bench);
}

#[test]
fn a_read_only_folder_gives_a_clear_error_and_loses_nothing() {
    const NOBODY: u32 = 65534;
    let bench = Bench::local();
    bench.cli(&["note", "add", "原有", "--yes"]).data();
    let before = bench.dump();
    // Permissions do not bind root, so root runs a copy as another user.
    let is_root = bench.home().metadata().unwrap().uid() == 0;
    let program = if is_root {
        let copy = bench.home().join("wb-mcp").display().to_string();
        let copied =
            bench.command_for("/bin/cp").args([env!("CARGO_BIN_EXE_wb-mcp"), &copy]).status();
        assert!(copied.unwrap().success());
        for entry in walkdir::WalkDir::new(bench.home()) {
            chown(entry.unwrap().path(), Some(NOBODY), None).unwrap();
        }
        copy
    } else {
        env!("CARGO_BIN_EXE_wb-mcp").to_owned()
    };
    let mut command = bench.command_for(&program);
    if is_root {
        command.uid(NOBODY);
    }
    let set_mode =
        |mode| fs::set_permissions(bench.data_folder(), Permissions::from_mode(mode)).unwrap();
    set_mode(0o500);
    let mut client = Client::connect(command, "2025-11-25");
    let error = client.attempt("note add 写不进").error("ERROR");
    assert!(error.text("message").contains("cannot be opened for writing"), "{error}");
    set_mode(0o700);
    assert_eq!(client.run("note list")["total"], 1);
    assert_eq!(bench.dump(), before);
}
