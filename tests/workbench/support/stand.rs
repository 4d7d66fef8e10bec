//! The test gateway and its controls. There is one, so tests take turns.

use std::env;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use super::{Json, say_skipped};

static TURN: Mutex<()> = Mutex::new(());

pub struct Stand {
    pub url: String,
    pub admin_key: String,
    /// False for plain PostgREST, which has no keys, uploads, faults or request log.
    pub has_front: bool,
    _turn: MutexGuard<'static, ()>,
}

impl Stand {
    /// The gateway, emptied, once no other test is using it.
    pub(super) fn take() -> Option<Self> {
        let Ok(url) = env::var("WB_TEST_GATEWAY_URL") else {
            say_skipped("the gateway tests, because WB_TEST_GATEWAY_URL is not set");
            return None;
        };
        let jwt = env::var("WB_TEST_JWT_ADMIN").ok();
        let stand = Self {
            url,
            has_front: jwt.is_none(),
            admin_key: jwt.unwrap_or_else(|| "wbk_test_admin".to_owned()),
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        };
        if stand.has_front {
            stand.control("reset", &json!({}));
        } else {
            let request =
                ureq::post(format!("{}/rpc/reset", stand.url)).header("Content-Profile", "stand");
            let request = request.header("Authorization", format!("Bearer {}", stand.admin_key));
            request.content_type("application/json").send("{}").unwrap();
        }
        Some(stand)
    }

    pub fn origin(&self) -> &str {
        self.url.trim_end_matches("/v1/rest")
    }

    /// Orders a fault, such as `{"method": "POST", "path": "/v1/rest/notes", "drop": "after"}`.
    pub fn fault(&self, order: Value) {
        self.control("faults", &order);
    }

    /// The requests since the last call: `{method, target, key, status, connection}`.
    pub fn take_requests(&self) -> Vec<Value> {
        let url = format!("{}/_test/requests", self.origin());
        let body = ureq::get(&url).call().unwrap().body_mut().read_to_string().unwrap();
        ureq::delete(&url).call().unwrap();
        let requests: Vec<Value> = serde_json::from_str(&body).unwrap();
        // This stand takes a raw plus for a plus, where PostgREST would read a space.
        assert!(requests.iter().all(|request| !request.text("target").contains('+')), "{body}");
        requests
    }

    fn control(&self, name: &str, body: &Value) {
        ureq::post(format!("{}/_test/{name}", self.origin())).send(body.to_string()).unwrap();
    }
}
