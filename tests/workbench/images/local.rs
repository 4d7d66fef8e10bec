//! The data folder as the host, and what holds on any host.

use std::fs;

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::json;

use super::*;

fn file_behind(data: &Value) -> std::path::PathBuf {
    url::Url::parse(data.text("url")).unwrap().to_file_path().unwrap()
}

#[test]
fn a_fresh_machine_gets_a_copy_and_is_told_that_it_is_not_public() {
    let bench = Bench::local();
    bench.file("Pictures/a.webp", fixture("gradient.webp"));
    let mut client = bench.client();
    assert_eq!(preview(&mut client, "~/Pictures/a.webp")["public"], false);
    assert!(!bench.data_folder().join("images").exists());

    let data = bench.cli(&["image", "upload", "Pictures/a.webp", "--yes"]).data();
    assert_eq!(data["public"], false);
    assert!(data.text("hint").contains("not public"));
    assert!(file_behind(&data).starts_with(bench.data_folder()));
    assert_eq!(fs::read(file_behind(&data)).unwrap(), fixture("gradient.webp"));
    assert!(
        client.attempt("undo").error("UNSUPPORTED").text("message").contains("cannot be undone")
    );

    assert_eq!(upload(&mut client, "~/Pictures/a.webp").data()["url"], data["url"]);
    fs::remove_file(file_behind(&data)).unwrap();
    assert!(file_behind(&upload(&mut client, "~/Pictures/a.webp").data()).exists());
}

#[test]
fn an_awkward_name_and_folder_give_markdown_that_renders_as_an_image() {
    let bench = Bench::local();
    let bench = bench.with("WB_HOME", bench.home().join("我的 (家").to_str().unwrap());
    let path = bench.file("发票 [12月] (1).png", fixture("gradient.png"));
    let data = upload(&mut bench.client(), &path).data();
    let events: Vec<_> = Parser::new(data.text("markdown")).collect();
    let [_, Event::Start(Tag::Image { dest_url, .. }), Event::Text(description), _, _] =
        &events[..]
    else {
        panic!("{events:?} is not one image");
    };
    assert_eq!((&**dest_url, &**description), (data.text("url"), "发票 12月 (1).png"));
    assert!(data.text("key").is_ascii());
}

#[test]
fn the_list_pages_through_past_uploads_for_any_profile() {
    let bench = Bench::local();
    let mut client = bench.client();
    for name in ["gradient.png", "gradient.gif", "gradient.bmp", "gradient.png"] {
        upload(&mut client, &bench.file(name, fixture(name))).data();
    }
    let pages = bench.with("WB_PROFILE", "hermes").client().pages("image list --limit 2");
    let names: Vec<_> = pages.iter().map(|page| page.column("images", "name")).collect();
    assert_eq!(names, [vec!["gradient.bmp", "gradient.gif"], vec!["gradient.png"]]);
    assert_eq!(pages[1]["images"][0]["size"], 120);

    let chosen = client.run("image list --limit 1 --fields markdown,width")["images"][0].take();
    assert!(chosen.text("markdown").starts_with("![gradient.bmp](file://"));
    assert_eq!(json!([chosen["width"], chosen.get("url")]), json!([12, null]));
    client.attempt("image list --fields colour").error("VALIDATION");
}

#[test]
fn an_idempotency_key_stands_for_the_bytes_and_not_only_the_path() {
    let bench = Bench::local();
    let path = bench.file("shot", fixture("gradient.png"));
    let send = || bench.cli(&["image", "upload", &path, "--yes", "--idempotency-key", "k"]);
    assert_eq!(send()["op_id"], send()["op_id"]);
    bench.file("shot", fixture("gradient.gif"));
    send().error("CONFLICT");
}

#[test]
fn only_a_profile_that_may_write_images_has_the_tool() {
    let bench = Bench::local();
    let path = bench.file("a.png", fixture("gradient.png"));
    for limited in [bench.with("WB_PROFILE", "hermes"), bench.with("WB_WRITE", "todo")] {
        let mut client = limited.client();
        assert!(client.tools().iter().all(|tool| tool["name"] != "wb_image_upload"));
        upload(&mut client, &path).error("DENIED");
    }
    let through_query = json!({ "args": ["image", "upload", path], "confirm": true });
    let refused = bench.client().call("wb_query", through_query);
    assert!(refused.text("error/hint").contains("wb_image_upload"), "{refused}");
    assert!(!bench.data_folder().join("images").exists());
}
