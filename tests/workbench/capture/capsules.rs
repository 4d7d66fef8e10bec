//! The `capsule` family.

use serde_json::json;

use super::{added, assert_refused, last_audit};
use crate::on_both;
use crate::support::{Bench, Envelope, Json};
use crate::tables::assert_has;

on_both!(
    legacy_rows_are_neither_listed_nor_changed,
    a_search_takes_whole_days_and_offsets,
    tags_are_counted_edited_and_renamed,
);

fn legacy_rows_are_neither_listed_nor_changed(bench: Bench) {
    bench.seed(
        "capsules",
        [json!("inbox"), json!(null), json!("灵感")]
            .map(|category| json!({ "content": "精力", "category": category })),
    );
    bench.seed("capsules", (0..60).map(|n| json!({
        "id": format!("{n:04}0000-0000-4000-8000-000000000000"), "content": "精力", "tags": ["旧"],
        "category": if n % 2 == 0 { "日记" } else { "笔记" },
    })));
    let mut client = bench.client();
    assert_has(&client.run("capsule --limit 1"), json!({ "total": 3, "has_more": true }));
    assert_eq!(client.run("capsule list --category inbox")["total"], 1);
    assert_has(
        &client.run("capsule search 精力"),
        json!({ "keyword": "精力", "tag": null, "count": 3 }),
    );
    assert_eq!(client.run("capsule tag")["count"], 0);
    assert_eq!(
        client.run("capsule tag --rename 旧 --to 新"),
        json!({ "renamed": "旧", "to": "新", "updated": 0 })
    );
    assert_refused(
        &bench,
        "VALIDATION",
        &[
            ("capsule list --category 日记", "no longer"),
            ("capsule tag 00010000 --add x", "no longer"),
            ("capsule edit 00020000 --title x", "no longer"),
        ],
    );
}

fn a_search_takes_whole_days_and_offsets(bench: Bench) {
    let mut client = bench.client();
    for (text, at) in
        [("甲", "2026/3/1"), ("乙", "2026-3-1 23:59:30"), ("丙", "2026-03-01T16:00:00Z")]
    {
        client.run_args(&["capsule", "add", text, "--at", at]);
    }
    assert_eq!(bench.rows("capsules")[0]["created_at"], "2026-02-28T16:00:00+00:00");
    let mut found = |flags| {
        client.run(&format!("capsule search {flags}")).column("capsules", "content").concat()
    };
    assert_eq!(found("--until 2026-03-01"), "乙甲");
    assert_eq!(found("--since 2026-03-02"), "丙");
    assert_eq!(found("--since 2026-03-01T12:00:00+08:00"), "丙乙");
    assert_eq!(found("a,b)"), "");
    assert_refused(
        &bench,
        "VALIDATION",
        &[("capsule search", "nothing"), ("capsule search --since 2026-03-01&x=1", "--since")],
    );
}

fn tags_are_counted_edited_and_renamed(bench: Bench) {
    let mut client = bench.client();
    let id = added(&mut client, "capsule add 一 #读 #书 #阅读");
    added(&mut client, "capsule add 二 #读");
    let pages = client.pages("capsule tag --limit 2");
    assert_has(
        &pages[0],
        json!({ "count": 3, "tags": [{ "tag": "读", "count": 2 }, { "tag": "书", "count": 1 }] }),
    );
    assert_eq!(pages[1].column("tags", "tag"), ["阅读"]);
    client
        .call("wb_query", json!({ "command": "capsule tag --rename 读 --to x", "confirm": true }))
        .error("DENIED");

    assert_eq!(client.run("capsule tag --rename #读 --to 阅读")["updated"], 2);
    assert_has(
        &last_audit(&bench),
        json!({ "module": "capsule", "action": "cli_tag", "target_id": null }),
    );
    assert_eq!(
        client.run(&format!("capsule tag {id} --add 手动"))["updated"]["tags"],
        json!(["阅读", "书", "手动"])
    );
    let edited = client.run(&format!("capsule edit {id} --content \"一 #阅读 #新\""));
    assert_eq!(edited["updated"]["tags"], json!(["阅读", "手动", "新"]));
    client.run(&format!("capsule edit {id} --title 标题"));
    assert_has(
        &last_audit(&bench)["detail"],
        json!({ "title": "标题", "type": "闪念改标题", "table": "capsules" }),
    );
    assert_eq!(client.run("capsule list --tag 手动").column("data", "id"), [&id]);
    assert_refused(
        &bench,
        "VALIDATION",
        &[
            ("capsule tag --rename 书", "--to"),
            ("capsule tag --rename 书 --to", "--to"),
            ("capsule tag --rename 书 --to #", "empty"),
            ("capsule tag --add x", "id"),
            (&format!("capsule tag {id}"), "no tag"),
        ],
    );
}
