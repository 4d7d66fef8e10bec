//! Arguments as models really send them, and which tool runs what.

use serde_json::json;

use crate::support::{Bench, Envelope, Json};

#[test]
fn a_value_sent_as_a_string_is_read_by_its_meaning() {
    let mut client = Bench::local().client();
    for (confirm, code) in [
        (json!("true"), None),
        (json!("True"), None),
        (json!(1), None),
        (json!("false"), Some("CONFIRM_REQUIRED")),
        (json!(""), Some("CONFIRM_REQUIRED")),
        (json!(null), Some("CONFIRM_REQUIRED")),
        (json!("maybe"), Some("VALIDATION")),
        (json!([true]), Some("VALIDATION")),
    ] {
        let reply = client.call("wb_note_add", json!({ "content": 2026, "confirm": confirm }));
        assert_eq!(reply["error"]["code"].as_str(), code, "{confirm}");
    }
    let page = client.call("wb_query", json!({ "args": ["note", "list", "--limit", 5] })).data();
    assert_eq!(page.column("data", "content_md"), ["2026"; 3]);
}

#[test]
fn an_array_may_come_as_a_json_string() {
    let bench = Bench::local();
    let mut client = bench.client();
    let args = r#"["todo", "add", "两 个词"]"#;
    client.call("wb_todo", json!({ "args": args, "confirm": true })).data();
    for tags in [json!(r#"["甲","乙"]"#), json!(["甲", "乙"]), json!("甲,乙")] {
        client.call("wb_todo_add", json!({ "text": "x", "tags": tags, "confirm": true })).data();
    }
    let todos = bench.rows("todos");
    assert_eq!(todos[0]["title"], "两 个词");
    assert!(todos[1..].iter().all(|todo| todo["tags"] == json!(["甲", "乙"])));
}

#[test]
fn an_empty_optional_field_changes_nothing() {
    let mut client = Bench::local().client();
    let id = client.run("todo add 原题 --due 2031-01-15").text("writes/0/id").to_owned();
    let edit = json!({ "id": id, "title": "", "due": null, "category": "", "priority": "low", "confirm": true });
    let todo = client.call("wb_todo_edit", edit).data()["updated"].take();
    assert_eq!(
        ["title", "todo_date", "category", "priority"].map(|column| todo.text(column)),
        ["原题", "2031-01-15", "工作", "low"]
    );
    let listed = client.call("wb_todo", json!({ "command": "todo list", "args": [] })).data();
    assert_eq!(listed["total"], 1);
}

#[test]
fn one_error_names_everything_that_is_wrong() {
    let mut client = Bench::local().client();
    let wrong =
        json!({ "colour": "red", "priority": "urgent", "due": "2031-02-30", "confirm": true });
    let error = client.call("wb_todo_edit", wrong).error("VALIDATION");
    for part in ["`colour`", "category, confirm, due", "urgent", "high, medium", "2031-02-30", "ID"]
    {
        assert!(error.text("message").contains(part), "{part}: {error}");
    }
    let error = client.attempt("todo add 买菜 --urgent --priority top").error("VALIDATION");
    for part in ["--urgent", "--due", "top"] {
        assert!(error.text("message").contains(part), "{part}: {error}");
    }
    assert_eq!(client.run("todo list")["total"], 0);
}

#[test]
fn absent_arguments_are_the_same_as_empty_ones() {
    let mut client = Bench::local().client();
    let messages = [
        json!({ "name": "wb_query" }),
        json!({ "name": "wb_query", "arguments": null }),
        json!({ "name": "wb_query", "arguments": {} }),
    ]
    .map(|call| {
        let id = client.send("tools/call", call);
        client.envelope(id).error("VALIDATION")["message"].take()
    });
    assert_eq!(messages, ["give `command` or `args`"; 3]);
}

#[test]
fn no_matches_and_help_are_ordinary_results() {
    let mut client = Bench::local().client();
    assert_eq!(client.run("search 没有")["count"], 0);
    for command in ["help", "help todo", "todo add --help"] {
        assert!(client.run(command).to_string().contains("todo"), "{command}");
    }
}

#[test]
fn confirm_is_enough_for_a_client_that_could_show_a_dialog() {
    // Every test client declares elicitation.
    let mut client = Bench::local().client();
    client.run("note add 不弹窗");
    client.preview("note add 也不弹窗");
    assert_eq!(client.unclaimed, Vec::<serde_json::Value>::new());
}

#[test]
fn a_domain_tool_names_the_right_tool_for_another_family() {
    let mut client = Bench::local().client();
    let misrouted = client.call("wb_todo", json!({ "command": "note add x", "confirm": true }));
    assert!(misrouted.error("VALIDATION").text("hint").contains("wb_note"));
    let written = client.call("wb_query", json!({ "command": "todo add x", "confirm": true }));
    assert!(written.error("DENIED").text("hint").contains("wb_todo"));
    let args_win = json!({ "command": "note add 丢弃", "args": ["note", "list"], "confirm": true });
    assert_eq!(client.call("wb_note", args_win).data()["total"], 0);
}

#[test]
fn what_belongs_to_the_terminal_is_refused() {
    let bench = Bench::local();
    let mut client = bench.client();
    for command in [
        "note add --stdin",
        "note list --profile workbuddy",
        "probe",
        "export --out stolen.jsonl",
        "import any.jsonl",
    ] {
        let error = client.attempt(command).error("VALIDATION");
        assert!(error.text("message").contains("only in the terminal"), "{command}: {error}");
    }
    assert!(!bench.home().join("stolen.jsonl").exists());
}

#[cfg(unix)]
#[test]
fn keys_and_settings_cannot_be_read_into_a_note() {
    let bench = Bench::local();
    let key = bench.file(".ssh/id_ed25519", "private");
    let link = bench.home().join("innocent.md");
    std::os::unix::fs::symlink(&key, &link).unwrap();
    let profile = bench.file(".workbuddy/agents/workbuddy.env", "WB_ACTOR=me");
    bench.file(".workbuddy/wb-mcp/vault/open.md", "公开");
    let mut client = bench.client();
    let around = "~/.workbuddy/wb-mcp/vault/../../agents/workbuddy.env";
    for path in [&key, link.to_str().unwrap(), &profile, around] {
        client.attempt(&format!("note add --content-file {path}")).error("DENIED");
    }
    let from_vault = client.run("note add --content-file ~/.workbuddy/wb-mcp/vault/open.md");
    assert_eq!(from_vault["note"]["content_md"], "公开");
}
