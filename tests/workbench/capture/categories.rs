//! The `todo-category` family.

use serde_json::json;

use super::{added, assert_refused, last_audit, only_row};
use crate::on_both;
use crate::support::{Bench, Json};
use crate::tables::assert_has;

on_both!(todos_follow_their_category, two_agents_cannot_add_one_name);

fn todos_follow_their_category(bench: Bench) {
    let mut client = bench.client();
    let parent =
        client.run("todo-category add 健身 --description \" 每周三次 \"")["created"].take();
    assert_has(
        &parent,
        json!({ "name": "健身", "description": "每周三次", "parent_id": null, "sort_order": 6 }),
    );
    assert_eq!(
        client.run("todo-category add 跑步 --parent 健身")["created"]["parent_id"],
        parent["id"]
    );
    added(&mut client, "todo add 五公里 --category 跑步");
    assert_refused(
        &bench,
        "CONFLICT",
        &[
            ("todo-category add 跑步", "already"),
            ("todo-category edit 跑步 --name 生活", "already"),
            ("todo-category del 健身", "跑步"),
        ],
    );
    assert_refused(
        &bench,
        "NOT_FOUND",
        &[
            ("todo-category add x --parent 健", "工作, 生活"),
            ("todo-category del 游泳", "工作, 生活"),
        ],
    );
    assert_refused(
        &bench,
        "VALIDATION",
        &[
            ("todo-category del 生活", "built in"),
            ("todo-category edit 工作 --name x", "built in"),
            ("todo-category edit 健身 --parent 跑步", "under itself"),
            (&format!("todo-category add {}", "长".repeat(61)), "60"),
            (&format!("todo-category add x --description {}", "长".repeat(201)), "200"),
        ],
    );

    assert_eq!(client.run("todo-category edit 跑步 --name 长跑")["affected"], 1);
    assert_eq!(client.run("todo-category show 长跑")["todos"], 1);
    client.run("todo-category add 跑步");
    let deleted = client.run("todo-category del 长跑");
    assert_eq!((deleted.text("deleted/name"), &deleted["affected"]), ("长跑", &json!(1)));
    assert_has(
        &last_audit(&bench)["detail"],
        json!({ "title": "长跑", "type": "待办分类删除", "table": "todo_categories", "affected": 1 }),
    );
    assert_eq!(only_row(&bench, "todos")["category"], "工作");
    assert_eq!(client.run("todo-category").column("data", "name")[5..], ["健身", "跑步"]);
}

fn two_agents_cannot_add_one_name(bench: Bench) {
    // The first insert is held up until the other agent has read the categories too.
    if let Some(front) = bench.front() {
        front.fault(json!({ "method": "POST", "path": "/v1/rest/todo_categories", "delay_s": 1 }));
    }
    let mut clients = [bench.client(), bench.client()];
    let add = json!({ "command": "todo-category add 健身", "confirm": true });
    let calls = clients.each_mut().map(|client| client.send_call("wb_todo", add.clone()));
    let replies: Vec<_> =
        clients.iter_mut().zip(calls).map(|(client, id)| client.envelope(id)).collect();
    assert_eq!(
        replies.iter().filter(|reply| reply["error"]["code"] == "CONFLICT").count(),
        1,
        "{replies:?}"
    );
    assert_eq!(bench.rows("todo_categories").len(), 6);
}
