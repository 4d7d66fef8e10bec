//! `fin add` with a model, which a mock plays.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Response, Server};

use crate::support::{Bench, Envelope, Json};
use crate::tables::assert_has;

/// A bench whose model gives these answers in turn, and the requests that it got.
fn advised(answers: Vec<Value>) -> (Bench, Receiver<String>) {
    let server = Server::http("127.0.0.1:0").unwrap();
    let url = format!("http://{}", server.server_addr());
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        for (answer, mut request) in answers.into_iter().zip(server.incoming_requests()) {
            sender.send(std::io::read_to_string(request.as_reader()).unwrap()).unwrap();
            let completion =
                json!({ "choices": [{ "message": { "content": answer.to_string() } }] });
            request.respond(Response::from_string(completion.to_string())).unwrap();
        }
    });
    (Bench::local().with("WB_LLM", "on").with("WB_LLM_URL", &url), requests)
}

#[test]
fn the_model_is_asked_only_once_confirmed_and_never_sets_the_amount() {
    let answer = json!({ "amount": 1, "tx_date": "2020-01-01", "direction": "expense", "category_l1": "个人护理", "funding_account_name": "招行" });
    let (bench, requests) = advised(vec![answer]);
    let mut client = bench.client();
    client.run("fin account add 招行卡 --number 6225880011112222");
    assert!(client.preview("fin add 招行刷了Tony老师88元").text("notes/0").contains("classifier"));
    client.attempt("fin add 午餐28元，打车15元").error("VALIDATION");
    client.run("fin add 午餐28 --cat 餐饮");
    assert!(requests.try_recv().is_err());

    let booked = client.run("fin add 招行刷了Tony老师88元 --date 2026-03-01");
    let expected = json!({ "amount": 88, "tx_date": "2026-03-01", "category_l1": "个人护理", "funding_account_name": "招行卡", "reviewed": false });
    assert_has(&booked["row"], expected);
    let sent = requests.recv().unwrap();
    assert!(
        sent.contains("Tony老师") && sent.contains("个人护理") && !sent.contains("2222"),
        "{sent}"
    );
}

#[test]
fn an_unusable_answer_leaves_it_to_the_local_rules() {
    let answers = vec![
        json!({ "category_l1": "吃喝" }),
        json!({ "direction": "income", "category_l1": "购物" }),
        json!("no"),
    ];
    let (bench, requests) = advised(answers);
    for _ in 0..3 {
        let booked = bench.cli(&["fin", "add", "午餐28", "--yes"]).data();
        assert_has(
            &booked["row"],
            json!({ "category_l1": "餐饮", "direction": "expense", "reviewed": true }),
        );
        requests.recv().unwrap();
    }
}
