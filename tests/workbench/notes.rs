//! The `note` family, `search`, and long texts by way of them.

use serde_json::{Value, json};

use crate::on_both;
use crate::support::{Bench, Client, Envelope, Json};

on_both!(
    a_long_chinese_note_is_stored_whole_and_can_be_read_to_its_end,
    a_command_string_loses_no_character,
    an_edit_keeps_what_was_set_by_hand,
    search_text_is_never_filter_syntax,
    a_search_pages_through_every_hit,
    days_are_the_users_and_until_is_exclusive,
    a_diary_pages_within_a_day_and_its_audit_rows_hold_no_body,
);

fn body_of(bench: &Bench, id: &str) -> String {
    bench.cli(&["note", "show", id]).data().text("note/content_md").to_owned()
}

/// Joins the pieces of a clipped text by following the replies.
fn read_on(client: &mut Client, mut holder: Value, field: &str, place: &str) -> String {
    let mut text = String::new();
    loop {
        let entries = holder["clipped"].as_array().cloned().unwrap_or_default();
        let Some(entry) = entries.iter().find(|entry| entry["field"] == field) else {
            return text + holder.text(field);
        };
        text += holder.text(field).strip_suffix("…[clipped by wb-mcp]").unwrap();
        let envelope = client.call("wb_query", json!({ "args": entry["args"] }));
        assert!(envelope.to_string().len() <= 10_000);
        holder = envelope.data()[place].take();
    }
}

fn a_long_chinese_note_is_stored_whole_and_can_be_read_to_its_end(bench: Bench) {
    let body: String = (0..5000)
        .map(|n| if n % 50 == 49 { '\n' } else { char::from_u32(0x4e00 + n).unwrap() })
        .collect();
    let mut client = bench.client();
    let written = client.call("wb_note", json!({ "command": "note add", "args": ["note", "add", body, "#工作笔记"], "confirm": true }));
    assert!(written.to_string().len() <= 10_000);
    let (note, whole) = (written.data()["note"].take(), format!("{body} #工作笔记"));
    let id = note.text("id").to_owned();
    assert_eq!(note["tags"], json!(["工作笔记"]));
    assert_eq!(body_of(&bench, &id), whole);

    assert_eq!(read_on(&mut client, note.clone(), "content_md", "note"), whole);
    assert_eq!(
        read_on(&mut client, note, "plain_text", "row"),
        bench.rows("notes")[0].text("plain_text")
    );
    let listed = client.run("note list")["data"][0].take();
    assert_eq!(read_on(&mut client, listed, "content_md", "note"), whole);

    let clipped = client.run(&format!("note show {id}"))["note"]["content_md"].take();
    client
        .call("wb_note_edit", json!({ "id": id, "content": clipped, "confirm": true }))
        .error("VALIDATION");
    client.attempt(&format!("note show {id} --from-char 9999")).error("VALIDATION");
    assert_eq!(body_of(&bench, &id), whole);
    assert!(
        !json!(bench.rows("action_logs")).to_string().contains(&body[299..329]),
        "a body stays out of the audit log"
    );
}

fn a_command_string_loses_no_character(bench: Bench) {
    let mut client = bench.with("LC_ALL", "zh_CN.GBK").client();
    for text in [
        r"修复 #42 don't D:\资料",
        "第一行\n\n  - 第二行\r\n第三行",
        "- bullet -5 --- $HOME `x` \"好\"他说",
        "😀　全角",
    ] {
        let id = client.run(&format!("note add {text}")).text("note/id").to_owned();
        assert_eq!(body_of(&bench, &id), text);
    }
    let front_matter = "---\ntitle: x\n---\n正文";
    assert_eq!(
        client.run_args(&["note", "add", front_matter]).text("note/content_md"),
        front_matter
    );
    assert_eq!(client.run("note add -- --force it").text("note/content_md"), "--force it");
    assert_eq!(
        client.call("wb_note_add", json!({ "content": "--yes", "confirm": true })).data()["note"]["content_md"],
        "--yes"
    );
    let continued = client
        .call("wb_note", json!({ "command": "note", "args": ["add", "续"], "confirm": true }))
        .data();
    let retitled = client.run(&format!("note edit {} --title -5度", continued.text("note/id")));
    assert_eq!((retitled.text("note/content_md"), retitled.text("note/title")), ("续", "-5度"));
    assert!(client.attempt("note add \"open").error("VALIDATION").text("hint").contains("args"));
}

fn an_edit_keeps_what_was_set_by_hand(bench: Bench) {
    let mut client = bench.client();
    let note = client.run_args(&["note", "add", "# 计划\n**早起** #旧 #留"])["note"].take();
    assert_eq!(
        [note.text("title"), note.text("plain_text"), note.text("category")],
        ["计划", "计划\n早起 #旧 #留", "笔记"]
    );
    let id = note.text("id");
    client.run(&format!("note tag {id} --add 手动"));
    let edited = client.run_args(&["note", "edit", id, "--content", "新计划\n#留 #新"]);
    assert_eq!(
        (edited.text("note/title"), &edited["note"]["tags"]),
        ("新计划", &json!(["留", "手动", "新"]))
    );

    client.run(&format!("note edit {id} --title 我的标题"));
    let file = bench.file("draft.md", "\u{feff}第一行\r\n第二行\r\n");
    assert_eq!(client.preview(&format!("note edit {id} --file {file}"))["files"], json!([file]));
    client.call("wb_note_edit", json!({ "id": id, "file": "~/draft.md", "confirm": true })).data();
    client.run(&format!("note append {id} 第三行 #补"));
    let stored = &bench.rows("notes")[0];
    assert_eq!(
        [stored.text("title"), stored.text("content_md")],
        ["我的标题", "第一行\n第二行\n第三行 #补"]
    );
    assert_eq!(stored["tags"], json!(["手动", "补"]));

    client
        .attempt(&format!("note edit {id} --file {}", bench.file("empty.md", "")))
        .error("VALIDATION");
    client.run(&format!("note del {id}"));
    assert_eq!(client.run("search 第一行")["count"], 0);
}

fn search_text_is_never_filter_syntax(bench: Bench) {
    let texts = [
        "报销(餐饮),50%",
        "报销餐饮50元",
        "a_b",
        "axb",
        "a*b",
        "a%b",
        r#"a,(b)"\*%_:."#,
        "1+1&x=2",
        "早上精力好",
        "Éclair",
    ];
    // Enough other rows for the local store to use its index.
    let filler = (0..40).map(|n| format!("filler {n}"));
    let all = texts.map(str::to_owned).into_iter().chain(filler);
    bench.seed("notes", all.map(|text| json!({ "content_md": text, "tags": [text] })));
    let mut client = bench.client();
    let found_by = texts.iter().map(|text| (*text, *text)).chain([
        ("精力", "早上精力好"),
        ("力", "早上精力好"),
        ("éCLAIR", "Éclair"),
    ]);
    for (phrase, text) in found_by {
        assert_eq!(
            client.run_args(&["search", phrase]).column("results/notes", "content_md"),
            [text]
        );
        let hits = client.run_args(&["note", "search", phrase]);
        assert_eq!(
            (hits.column("notes", "content_md"), hits.text("notes/0/snippet")),
            (vec![text], text)
        );
        assert_eq!(
            client.run_args(&["note", "list", "--tag", text]).column("data", "content_md"),
            [text]
        );
    }
    client.attempt(&format!("search {}", "长".repeat(201))).error("VALIDATION");
    bench.front().map(|front| front.take_requests());
}

fn a_search_pages_through_every_hit(bench: Bench) {
    bench.seed("notes", (0..45).map(|n| json!({ "title": format!("n{n}"), "content_md": format!("{} 目标", "长".repeat(900)) })));
    bench.seed("todos", (0..12).map(|n| json!({ "title": format!("t{n} 目标") })));
    bench.seed("fin_budgets", [json!({ "notes": "目标" })]);
    let mut client = bench.client();
    let pages = client.pages("search 目标");
    let rows = pages
        .iter()
        .flat_map(|page| page["results"].as_object().unwrap().values())
        .flat_map(|rows| rows.as_array().unwrap());
    let mut titles: Vec<_> = rows.map(|row| row.text("title")).collect();
    assert_eq!(titles.len(), 57);
    titles.sort_unstable();
    titles.dedup();
    assert_eq!(titles.len(), 57);
    assert!(pages[0].text("results/notes/0/snippet").ends_with("长 目标"));
    let money = client.run("search 目标 --domain 财务");
    assert_eq!(
        (money.text("scope"), &money["count"], &money["failed"]),
        ("财务 域（14 表）", &json!(1), &json!([]))
    );
    assert_eq!(bench.cli(&["search", "目标", "--all", "--limit", "50"]).data()["count"], 58);
}

fn days_are_the_users_and_until_is_exclusive(bench: Bench) {
    let times = [
        "2026-02-28T23:59:59",
        "2026-03-01T00:00:00",
        "2026-03-01T23:59:59",
        "2026-03-02T00:00:00",
    ];
    bench.seed(
        "notes",
        times.map(|time| json!({ "title": time, "created_at": format!("{time}+08:00") })),
    );
    let found = bench.client().run("note search --since 2026-03-01 --until 2026-03-02");
    assert_eq!(found.column("notes", "title"), [times[2], times[1]]);
}

fn a_diary_pages_within_a_day_and_its_audit_rows_hold_no_body(bench: Bench) {
    let entry = |n| json!({ "title": format!("第{n}篇"), "content_md": "旧事", "entry_date": "2026-03-01" });
    bench.seed("diaries", (0..5).map(entry));
    let mut client = bench.client();
    let pages = client.pages("diary list --date 2026-03-01 --limit 2");
    let titles: Vec<_> = pages.iter().flat_map(|page| page.column("data", "title")).collect();
    assert_eq!(titles, ["第4篇", "第3篇", "第2篇", "第1篇", "第0篇"]);

    let diary = client.run("diary add 晨跑\n**不外传** #运动")["diary"].take();
    let expected = json!({ "title": "晨跑", "plain_text": "晨跑\n不外传 #运动", "category": "日记", "source": "wb-cli", "tags": ["运动"] });
    crate::tables::assert_has(&diary, expected);
    let id = diary.text("id");
    client.run(&format!("diary edit {id} --content=\"晨跑\n仍不外传\""));
    client.run(&format!("diary tag {id} --add 心情"));
    assert_eq!(client.run("diary search 仍不 --tag 心情").column("diaries", "id"), [id]);
    client.run(&format!("diary del {id}"));
    let audit = json!({ "rows": bench.rows("action_logs")[1..] });
    assert_eq!(
        audit.column("rows", "action"),
        ["diary_add", "diary_edit", "diary_tag", "diary_del"]
    );
    assert_eq!(
        audit.column("rows", "detail/type"),
        ["日记新增", "日记编辑", "日记标签", "日记删除"]
    );
    assert!(!audit.to_string().contains("外传"));
}
