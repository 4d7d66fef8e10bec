//! `fill`.

use std::fs;

use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use crate::on_both;
use crate::support::{Bench, Envelope, Json};

on_both!(each_template_gathers_its_records);

fn each_template_gathers_its_records(bench: Bench) {
    let ago = |days: i64| (Timestamp::now() - SignedDuration::from_hours(24 * days)).to_string();
    let filler = (0..52)
        .map(|n| json!({ "title": format!("杂事{n}"), "status": "pending", "created_at": ago(9) }));
    bench.seed("todos", filler.chain([
        json!({ "title": "上线", "status": "completed", "completed_at": ago(2) }),
        json!({ "title": "旧账", "status": "completed", "completed_at": ago(8) }),
        json!({ "title": "重点\n# 标题", "status": "featured", "category": "工作", "end_at": "2031-01-14T16:30:00Z" }),
    ]));
    bench.seed("schedules", [
        json!({ "title": "周会", "start_at": ago(4) }),
        json!({ "title": "评审", "start_at": "2031-01-15T02:00:00Z", "end_at": "2031-01-15T03:00:00Z", "location": "三楼" }),
    ]);
    bench.seed(
        "ai_bugs",
        [
            json!({ "title": "闪退", "status": "open" }),
            json!({ "title": "已修", "status": "fixed" }),
        ],
    );
    let mut client = bench.client();

    let daily = client.run("fill 日报");
    let text = daily.text("text");
    for line in [
        "· 上线\n",
        "- 重点 # 标题 · 工作 · 2031-01-15\n",
        "（另有 3 条未列出）",
        "- 评审 · 2031-01-15 10:00 ~ 2031-01-15 11:00 · @三楼\n",
    ] {
        assert!(text.contains(line), "{line} in {text}");
    }
    assert!(
        text.starts_with("# 日报 ") && !text.contains("旧账") && !text.contains("周会"),
        "{text}"
    );
    let weekly = client.run("fill weekly");
    let text = weekly.text("text");
    assert_eq!(weekly["template"], "周报素材");
    assert!(
        text.contains("周会")
            && text.contains("- bug · 闪退 · 未分模块 · open")
            && !text.contains("已修"),
        "{text}"
    );

    assert!(client.run("fill 复盘").text("text").ends_with("（无）\n"));
    bench.seed("ai_ideas", [json!({ "raw_input": "语音记账", "status": "待评估" })]);
    assert!(client.run("fill ideas").text("text").ends_with("1. 语音记账\n    - 语音记账\n"));
    assert_eq!(client.run("fill").column("templates", "alias"), ["daily", "weekly", "ideas"]);
    client.attempt("fill monthly").error("VALIDATION");
}

#[test]
fn a_file_is_written_only_from_the_terminal_and_replaced_only_when_asked() {
    let bench = Bench::local();
    let path = bench.home().join("report.md");
    bench.client().attempt("fill daily --out report.md").error("VALIDATION");
    assert!(!path.exists());
    let daily = bench.cli(&["fill", "daily", "--out", "report.md"]).data();
    bench.cli(&["fill", "ideas", "--out", "report.md"]).error("CONFLICT");
    assert_eq!(fs::read_to_string(&path).unwrap(), daily["text"]);
    let ideas = bench.cli(&["fill", "ideas", "--out", "report.md", "--replace"]).data();
    assert_eq!(fs::read_to_string(&path).unwrap(), ideas["text"]);
}
