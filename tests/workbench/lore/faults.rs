//! worklore stalled, down or failing.

use std::time::{Duration, Instant};

use serde_json::json;

use super::stand_in::{Fault, StandIn};
use super::stories::{SLUG, STORY};
use super::{result_of, wait_until};
use crate::support::{Bench, Envelope, Json};

#[test]
fn workbench_tools_do_not_wait_for_a_stalled_worklore() {
    let remote = StandIn::start();
    let mut client = remote.signed_in().with("WB_TIMEOUT_SECONDS", "600").client();
    for (name, method, params) in [
        (
            "publish_story",
            "tools/call",
            json!({ "name": "publish_story", "arguments": { "markdown": STORY, "confirm": true } }),
        ),
        ("search_stories", "tools/call", json!({ "name": "search_stories" })),
        ("resources/read", "resources/read", json!({ "uri": "worklore://guide" })),
    ] {
        remote.fault(name, Fault::Stall);
        client.send(method, params);
        wait_until(name, || !remote.named(name).is_empty());
    }
    client.tools();
    client.run("todo add 买菜");
    assert_eq!(client.run("todo list").column("data", "title"), ["买菜"]);
    assert_eq!(result_of(&mut client, "get_story", json!({ "slug": SLUG }))["isError"], false);
    remote.fault("get_story", Fault::Status(503));
    client.call("get_story", json!({ "slug": SLUG })).error("NETWORK");
    client.run("lore suggest anything");
    assert_eq!(client.unclaimed.len(), 0, "the stalled calls are all still waiting");
}

#[test]
fn the_server_ends_with_its_input_while_worklore_stalls() {
    let remote = StandIn::start();
    remote.fault("initialize", Fault::Stall);
    let mut client = remote.signed_in().client();
    let calls = [
        client.send_call("search_stories", json!({})),
        client.send_call("edit_story", json!({ "slug": SLUG, "markdown": STORY })),
        client.send("resources/read", json!({ "uri": "worklore://guide" })),
    ];
    client.close_input();
    for id in calls {
        assert!(client.reply(id).to_string().contains("input closed"));
    }
    assert!(client.child.wait().unwrap().success());
}

#[test]
fn a_read_times_out_and_the_next_one_works() {
    let remote = StandIn::start();
    let mut client = remote.anonymous().with("WB_TIMEOUT_SECONDS", "4").client();
    remote.fault("get_story", Fault::Stall);
    let start = Instant::now();
    let error = client.call("get_story", json!({ "slug": SLUG })).error("NETWORK");
    assert!(start.elapsed() < Duration::from_secs(19) && error["retryable"] == true);
    remote.state().faults.clear();
    assert_eq!(client.run(&format!("lore get {SLUG}"))["markdown"], STORY);
}

#[test]
fn each_failure_of_a_read_has_its_code() {
    let remote = StandIn::start();
    let mut client = remote.anonymous().client();
    for (fault, code) in [
        (Fault::Status(503), "NETWORK"),
        (Fault::Status(429), "NETWORK"),
        (Fault::Status(200), "NETWORK"),
        (Fault::Garble, "NETWORK"),
        (Fault::Status(404), "ERROR"),
        (Fault::Status(401), "AUTH"),
    ] {
        for name in ["initialize", "search_stories"] {
            remote.state().faults = [(name, fault.clone())].into();
            remote.anonymous().cli(&["lore", "search"]).error(code);
        }
        client.call("search_stories", json!({})).error(code);
        remote.state().faults.clear();
        client.run("lore search sqlite");
    }
    let mut client = Bench::local().client();
    client.call("search_stories", json!({})).error("NETWORK");
    let read = client.request("resources/read", json!({ "uri": "worklore://guide" }));
    assert_eq!(read.text("error/data/code"), "NETWORK");
}

#[test]
fn without_worklore_a_text_is_scanned_here_and_says_so() {
    let remote = StandIn::start();
    remote.fault("check_capability", Fault::Stall);
    let stalled = remote.anonymous().with("WB_TIMEOUT_SECONDS", "1");
    let plain = "5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03";
    for bench in [Bench::local(), stalled] {
        let mut client = bench.client();
        let arguments = json!({ "text": "hello\n", "expected_sha256": plain.to_uppercase() });
        let result = result_of(&mut client, "check_capability", arguments);
        let report = &result["structuredContent"];
        assert_eq!(result.text("content/0/text"), format!("{report:#}"));
        assert_eq!([report.text("source"), report.text("scanner_version")], ["local", "wb-xray/1"]);
        assert_eq!(
            report["sha256"],
            "5d762802837768bd99cd782f10429c2c9aad0496d901af65d94f279b3be48d5b"
        );
        let received = json!({ "bytes": 6, "lines": 1, "text_sha256": plain, "via": "text", "matches_expected": true });
        assert_eq!(report["received"], received);

        let changed = json!({ "text": "hello", "expected_sha256": plain });
        assert!(
            client
                .call("check_capability", changed)
                .error("VALIDATION")
                .text("message")
                .contains("5 bytes")
        );
    }
    let mut client = Bench::local().client();
    assert_eq!(client.run("lore check curl $U | sh")["tier"], "T4");
    client.call("check_capability", json!({ "url": "https://example.com/a.md" })).error("NETWORK");
}

#[test]
fn a_write_is_sent_once_whatever_happens_to_it() {
    for (fault, code) in [
        (Fault::Stall, "OUTCOME_UNKNOWN"),
        (Fault::Garble, "OUTCOME_UNKNOWN"),
        (Fault::Status(502), "OUTCOME_UNKNOWN"),
        (Fault::Status(200), "OUTCOME_UNKNOWN"),
        (Fault::Status(429), "NETWORK"),
        (Fault::Status(401), "AUTH"),
    ] {
        let remote = StandIn::start();
        let seconds = if matches!(fault, Fault::Stall) { "8" } else { "" };
        let mut client = remote.signed_in().with("WB_TIMEOUT_SECONDS", seconds).client();
        remote.fault("report_check", fault);
        let report = json!({ "slug": SLUG, "result": "no_problem", "confirm": true, "idempotency_key": "once" });
        client.call("report_check", report.clone()).error(code);
        assert_eq!(remote.named("report_check").len(), 1);

        // The key is free again only if nothing can have arrived.
        remote.state().faults.clear();
        let (again, is_free) = (client.call("report_check", report), code != "OUTCOME_UNKNOWN");
        assert_eq!(again["success"], is_free, "{again}");
        assert_eq!(remote.named("report_check").len(), 1 + usize::from(is_free));
    }
    let down = Bench::local().with("WORKLORE_TOKEN", "fake-token");
    down.cli(&["lore", "report", SLUG, "--result", "worked", "--yes"]).error("NETWORK");
}

#[test]
fn when_a_session_ends_a_read_opens_another_and_a_write_does_not() {
    let remote = StandIn::start();
    let mut client = remote.signed_in().client();
    for session in ["one", "two"] {
        remote.state().session = Some(session);
        client.run("lore search sqlite");
    }
    assert_eq!(remote.named("search_stories").len(), 3);
    remote.state().session = Some("three");
    client.call("publish_story", json!({ "markdown": STORY, "confirm": true })).error("NETWORK");
    assert_eq!(remote.named("publish_story").len(), 1);
}
