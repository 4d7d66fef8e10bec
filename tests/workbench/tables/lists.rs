//! `growth`, `orpt`, `people`, `canvas`, `artifact`, `log` and `decision`.

use serde_json::json;

use super::assert_refused;
use crate::on_both;
use crate::support::{Bench, Envelope, Json};

on_both!(each_list_shows_what_table_add_put_there, a_person_comes_with_all_their_interactions);

fn each_list_shows_what_table_add_put_there(bench: Bench) {
    let mut client = bench.client();
    let mut reader = bench.with("WB_PROFILE", "hermes").client();
    for (command, key, table, column, order) in [
        ("growth knowledge", "rows", "knowledge_cards", "name", ["b", "a"]),
        ("growth list article", "rows", "articles", "title", ["b", "a"]),
        ("growth annotation list", "rows", "annotations", "note_text", ["b", "a"]),
        ("growth report", "rows", "reading_reports", "content_md", ["b", "a"]),
        ("growth practice", "rows", "practices", "text", ["b", "a"]),
        ("growth thinking", "rows", "thought_notes", "title", ["b", "a"]),
        ("canvas", "canvases", "canvases", "title", ["b", "a"]),
        ("artifact list", "artifacts", "html_artifacts", "title", ["b", "a"]),
        ("decision", "decisions", "decision_logs", "input_text", ["b", "a"]),
        ("orpt requests", "requests", "requests", "code", ["a", "b"]),
        ("orpt project list", "projects", "projects", "code", ["a", "b"]),
        ("people", "people", "people", "name", ["a", "b"]),
    ] {
        for value in ["a", "b"] {
            client.run(&format!("table add {table} --set {column}={value}"));
        }
        let pages = reader.pages(&format!("{command} --limit 1"));
        let found: Vec<_> = pages.iter().flat_map(|page| page.column(key, column)).collect();
        assert_eq!(found, order, "{command}");
    }
    client.run("table add projects --set code=c --set status=active");
    client.run("table add requests --set code=c --set status=pool");
    client.run("table add people --set name=c --set category=家人");
    client.run("table add occasions --set title=undated");
    client.run("table add occasions --set title=dated --set occ_date=2026-03-01");
    assert_eq!(client.run("orpt project --active").column("projects", "code"), ["c"]);
    assert_eq!(client.run("orpt request --status pool").column("requests", "code"), ["c"]);
    assert_eq!(client.run("orpt occasion").column("occasions", "title"), ["dated", "undated"]);
    assert_eq!(client.run("people --cat 家人").column("people", "name"), ["c"]);
    assert_eq!(client.run("log --module people").column("logs", "detail/title"), ["c", "b", "a"]);
    let refusals = [
        ("growth", "RESOURCE"),
        ("growth list", "choose from knowledge"),
        ("growth knowledge add", "no list `knowledge add`"),
        ("orpt task", "choose from request, occasion, project"),
        ("canvas add", "no subcommand `add`"),
        ("log --limit 0", "--limit"),
    ];
    assert_refused(&bench, &refusals);
}

fn a_person_comes_with_all_their_interactions(bench: Bench) {
    let (id, summary) = ("3f2a0000-0000-4000-8000-000000000000", "长".repeat(5000));
    bench.seed("people", [json!({ "id": id, "name": "韩梅梅" })]);
    let meeting = |day| json!({ "person_id": id, "subject": format!("{day}"), "happened_at": format!("2026-03-0{day}T00:00:00Z") });
    bench.seed("person_interactions", (1..=7).map(meeting));
    let mut client = bench.client();
    let pages = client.pages("people show 3F2A");
    assert_eq!(pages[0]["person"]["name"], "韩梅梅");
    assert_eq!(pages[0].column("interactions", "subject"), ["7", "6", "5", "4", "3"]);
    assert_eq!(pages[1].column("interactions", "subject"), ["2", "1"]);

    client.run(&format!("table edit people 3f2a --set ai_summary={summary}"));
    let clipped = client.run("people show 3f2a");
    let rest =
        client.call("wb_query", json!({ "args": clipped["person"]["clipped"][0]["args"] })).data();
    assert!(rest["from_char"].as_u64().unwrap() > 0 && rest["total_chars"] == 5000, "{rest}");

    if let Some(front) = bench.front() {
        front.fault(json!({ "path": "/v1/rest/person_interactions", "status": 403 }));
        client.attempt("people show 3f2a").error("AUTH");
    }
}
