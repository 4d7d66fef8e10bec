//! Idempotency keys.

use serde_json::json;

use crate::on_both;
use crate::support::{Bench, Envelope, Json};

on_both!(
    the_same_key_gives_the_first_result_in_any_process,
    processes_that_race_with_one_key_write_once,
    a_key_stands_for_a_files_content_and_is_free_after_a_refusal,
);

fn the_same_key_gives_the_first_result_in_any_process(bench: Bench) {
    let call = json!({ "content": "只写一次", "idempotency_key": "k1", "confirm": true });
    let first = bench.client().call("wb_note_add", call.clone());
    let mut client = bench.client();
    for again in [
        client.call("wb_note_add", call),
        client.attempt("note add 只写一次 --idempotency-key k1"),
        bench.cli(&["note", "add", "只写一次", "--idempotency-key=k1", "--yes"]),
    ] {
        assert_eq!(again["data"]["deduped"], true);
        assert_eq!(
            (&again["op_id"], &again["data"]["note"]),
            (&first["op_id"], &first["data"]["note"])
        );
    }
    client.attempt("note add 别的内容 --idempotency-key k1").error("CONFLICT");
    assert_eq!((bench.rows("notes").len(), bench.rows("action_logs").len()), (1, 1));

    let delete = format!("note del {} --idempotency-key k2", first.text("data/note/id"));
    client.run(&delete);
    assert_eq!(client.run(&delete)["deduped"], true);
}

fn processes_that_race_with_one_key_write_once(bench: Bench) {
    let mut clients: Vec<_> = (0..4).map(|_| bench.client()).collect();
    for round in 0..5 {
        let call =
            json!({ "text": "抢", "idempotency_key": format!("round {round}"), "confirm": true });
        let sent: Vec<_> = clients
            .iter_mut()
            .map(|client| client.send_call("wb_todo_add", call.clone()))
            .collect();
        let replies = clients.iter_mut().zip(sent).map(|(client, id)| client.envelope(id).data());
        assert_eq!(replies.filter(|data| data["deduped"] != true).count(), 1);
    }
    assert_eq!(bench.rows("todos").len(), 5);
}

fn a_key_stands_for_a_files_content_and_is_free_after_a_refusal(bench: Bench) {
    let mut client = bench.client();
    let add = format!("note add --content-file {} --idempotency-key k", bench.file("a.md", "初稿"));
    client.preview(&add);
    client.attempt("todo done 0000 --idempotency-key k").error("NOT_FOUND");
    assert_eq!(client.run(&add).get("deduped"), None);
    bench.file("a.md", "二稿");
    client.attempt(&add).error("CONFLICT");
}
