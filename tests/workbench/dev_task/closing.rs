//! A task's way from its bugs to closed, and back.

use serde_json::{Value, json};

use super::{KEYS, stage, start};
use crate::capture::{added, last_audit, only_row};
use crate::on_both;
use crate::support::{Bench, Envelope, Json};
use crate::tables::assert_has;

on_both!(
    a_bug_goes_from_add_through_nine_stages_to_closed,
    two_processes_tick_twenty_items_at_once,
    a_task_closes_with_its_last_stage_and_reopens_with_any,
    closing_says_what_became_of_each_bug,
);

fn a_bug_goes_from_add_through_nine_stages_to_closed(bench: Bench) {
    let mut client = bench.client();
    let mut write = |tool: &str, mut arguments: Value| {
        client.call(tool, arguments.clone()).error("CONFIRM_REQUIRED");
        arguments["confirm"] = true.into();
        client.call(tool, arguments).data()
    };
    let bug = write("wb_add", json!({ "text": "修复看板页面闪烁，\n## 刷新就有" }));
    let (bug, todo) = (bug.text("writes/0/id"), bug.text("writes/1/id"));
    let task = write(
        "wb_dev_task_create",
        json!({ "title": "修看板", "bugs": format!("{}, {bug}", &bug[..8]) }),
    );
    let id = task.text("id");
    assert!(regex::Regex::new("^dt_[0-9a-z]{6}$").unwrap().is_match(id));
    assert_has(&task, json!({ "status": "active", "current_stage": 0, "source_bug_ids": [bug] }));
    assert_eq!(task.column("stages", "key"), KEYS);
    assert_eq!(
        task["stages"][1],
        json!({
            "stage": 1, "key": "prd", "name": "PRD", "status": "pending", "artifact_type": null, "artifact_content": null,
            "artifact_url": null, "items": [], "note": "", "updated_at": null,
        })
    );
    let now = task.text("stages/0/done_at");
    assert!(now.len() == 24 && now.ends_with('Z'), "{now}");
    assert_eq!(
        task.text("stages/0/artifact_content"),
        format!(
            "# 需求收集 · 修看板\n\n> 创建于 {now} · 共 1 条开发待办\n\n## 1. 看板页面闪烁\n- id：`{bug}`\n\
         - 模块：- · 类型：bug · 级别：medium · 状态：open\n- 描述：修复看板页面闪烁，\n  \\## 刷新就有\n\n"
        )
    );

    for (number, key) in KEYS.into_iter().enumerate().skip(1) {
        let running =
            write("wb_dev_task_stage", json!({ "id": id, "key": key, "status": "running" }));
        assert_has(
            &running,
            json!({ "status": "active", "current_stage": number, "linked_bugs": null }),
        );
        let items = stage(&running, key).items("items").len();
        assert_eq!(items, [0, 0, 0, 0, 2, 0, 6, 4, 0][number]);
        let mut task = running;
        for index in 0..items {
            task = write("wb_dev_task_item", json!({ "id": id, "key": key, "index": index }));
        }
        if key != "test" {
            assert_eq!(stage(&task, key)["status"], "running");
            let content = "## 任务包 1\n涉及文件：a.ts\n## 任务包 2";
            task = write(
                "wb_dev_task_stage",
                json!({ "id": id, "key": key, "content": content, "note": "好" }),
            );
        }
        assert_eq!(stage(&task, key)["status"], "done");
        assert_eq!(task["status"], if key == "wrap" { "done" } else { "active" });
    }
    let bug = client.run(&format!("bug show {bug}"))["bug"].take();
    assert!(bug["status"] == "fixed" && bug["fixed_at"].is_string(), "{bug}");
    assert_eq!(client.run(&format!("todo show {todo}"))["todo"]["status"], "completed");
    assert_eq!(client.run("dev-task list --status done --search 看板").column("data", "id"), [id]);
    assert_eq!(client.run("dev-task list --search %")["total"], 0);
    let linked = json!({ "fixed": [{ "id": bug["id"], "title": bug["title"] }], "alreadyFixed": [], "missing": [], "failed": [] });
    let detail = json!({ "source": "wb-cli", "title": "S8 总结沉淀 → done", "content": "好", "linkedBugs": linked });
    assert_has(
        &last_audit(&bench),
        json!({ "module": "ai", "action": "update", "target_id": id, "detail": detail }),
    );
}

fn two_processes_tick_twenty_items_at_once(bench: Bench) {
    let mut clients = [bench.client(), bench.client()];
    let (id, _) = start(&mut clients[0]);
    let list =
        bench.file("list.md", (0..20).map(|n| format!("- [ ] 第{n}项\n")).collect::<String>());
    clients[0].run(&format!("dev-task stage {id} dev --status running --items {list}"));
    let tick = |index: usize| {
        let item = json!({ "id": id, "key": "dev", "index": index, "note": index.to_string(), "confirm": true });
        clients[index % 2].send_call("wb_dev_task_item", item)
    };
    let calls: Vec<_> = (0..20).map(tick).collect();
    for (index, call) in calls.into_iter().enumerate() {
        clients[index % 2].envelope(call).data();
    }
    let ticked: Value = (0..20)
        .map(|n| json!({ "title": format!("第{n}项"), "status": "done", "note": n.to_string() }))
        .collect();
    assert_eq!(stage(&only_row(&bench, "dev_tasks"), "dev")["items"], ticked);
    assert_eq!(
        bench.rows("action_logs").iter().filter(|audit| audit["action"] == "update").count(),
        21
    );
}

fn a_task_closes_with_its_last_stage_and_reopens_with_any(bench: Bench) {
    let mut client = bench.client();
    let (id, _) = start(&mut client);
    let mut step = |words: &str, task: &str, test: &str| {
        let (command, rest) = words.split_once(' ').unwrap();
        let result = client.run(&format!("dev-task {command} {id} {rest}"));
        assert_eq!(
            (result.text("status"), stage(&result, "test").text("status")),
            (task, test),
            "{words}"
        );
        let tables = bench.dump();
        let statuses = ["ai_bugs", "todos"].map(|table| tables[table][0].text("status"));
        assert_eq!(
            statuses,
            if task == "done" { ["fixed", "completed"] } else { ["open", "pending"] },
            "{words}"
        );
        result
    };
    assert!(step("stage wrap", "active", "pending").text("notice").contains("prd, tdd"));
    for key in &KEYS[1..7] {
        assert_eq!(step(&format!("stage {key}"), "active", "pending")["current_stage"], 8);
    }
    for index in 0..3 {
        step(&format!("item test --index {index}"), "active", "pending");
    }
    assert_eq!(step("item test --index 3", "done", "done").items("linked_bugs/fixed").len(), 1);
    step("stage test --note 补一句", "done", "done");
    assert_eq!(
        step("item test --index 1 --status pending", "active", "running")
            .items("reopened_bugs")
            .len(),
        1
    );
    step("item test --index 1", "done", "done");
    step("item test --add 弱网", "active", "running");
    step("item test --index 4", "done", "done");
    step("stage test --status running", "active", "running");
    step("item release --index 0", "active", "running");
    step("stage wrap --close", "done", "done");
    step("stage wrap --status running", "active", "done");
}

fn closing_says_what_became_of_each_bug(bench: Bench) {
    let mut client = bench.client();
    let [open, fixed] = ["甲", "乙"].map(|title| added(&mut client, &format!("bug add {title}")));
    client.run(&format!("bug fix {fixed}"));
    let gone = "00000000-0000-4000-8000-000000000000";
    let bugs = format!("{open}, {fixed},{gone},nonsense,{open}");
    bench.seed(
        "dev_tasks",
        [json!({ "id": "dt_old001", "status": "active", "source_bug_ids": bugs })],
    );
    if let Some(front) = bench.front() {
        let before = bench.content();
        front.fault(json!({ "method": "PATCH", "path": "/v1/rest/todos", "status": 500 }));
        client.attempt("dev-task stage dt_old wrap --close").error("NETWORK");
        assert_eq!(bench.content(), before);
    }
    let linked = client.run("dev-task stage dt_old wrap --close")["linked_bugs"].take();
    assert_eq!(linked.column("fixed", "id"), [&open]);
    assert_eq!(linked.column("alreadyFixed", "id"), [&fixed]);
    assert_eq!(linked.column("missing", "id"), [gone, "nonsense"]);
    assert_eq!(client.run("dev-task stage dt_old wrap").items("linked_bugs/alreadyFixed").len(), 2);
    assert_eq!(
        client.run("dev-task stage dt_old dev --status running").column("reopened_bugs", "id"),
        [&open]
    );
    assert_eq!(client.run("bug list --status fixed").column("data", "id"), [&fixed]);
}
