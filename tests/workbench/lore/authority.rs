//! The stand-in's OAuth 2.1 server. Its paths can only be discovered, and each code and refresh
//! token is good for one use.

use std::collections::HashMap;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::{Url, form_urlencoded};

use super::stand_in::Answer;
use crate::support::Json;

pub const TOKEN_PATH: &str = "/id/exchange";
const CLIENT: &str = "client-1";

type Form = HashMap<String, String>;

#[derive(Default)]
pub struct Authority {
    /// `expires_in`, if tokens say so.
    pub lifetime: Option<u64>,
    pub user_declines: bool,
    pub access_token: Option<String>,
    pub refresh_token: Option<String>,
    redirect_uri: String,
    challenge: Option<String>,
    issued: usize,
}

impl Authority {
    pub fn accepts(&self, bearer: &str) -> bool {
        self.access_token.as_deref() == Some(bearer)
    }

    pub fn answer(&mut self, origin: &str, target: &str, body: &str) -> Answer {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let form =
            |text: &str| form_urlencoded::parse(text.as_bytes()).into_owned().collect::<Form>();
        let resource = format!("{origin}/mcp");
        let answer = match path {
            "/.well-known/oauth-protected-resource" => Some(Answer::json(
                200,
                &json!({ "resource": resource, "authorization_servers": [origin] }),
            )),
            "/.well-known/oauth-authorization-server" => Some(Answer::json(200, &metadata(origin))),
            "/id/enrol" => self.register(serde_json::from_str(body).unwrap()),
            "/id/ask" => self.authorize(&form(query), &resource),
            TOKEN_PATH => self.exchange(&form(body), &resource),
            _ => Some(Answer::empty(404)),
        };
        answer.unwrap_or_else(|| Answer::json(400, &json!({ "error": "invalid_grant" })))
    }

    fn register(&mut self, mut client: Value) -> Option<Answer> {
        (client["token_endpoint_auth_method"] == "none").then_some(())?;
        self.redirect_uri = client.text("redirect_uris/0").to_owned();
        client["client_id"] = CLIENT.into();
        Some(Answer::json(201, &client))
    }

    fn authorize(&mut self, query: &Form, resource: &str) -> Option<Answer> {
        let due = [
            ("response_type", "code"),
            ("client_id", CLIENT),
            ("redirect_uri", &self.redirect_uri),
            ("code_challenge_method", "S256"),
            ("resource", resource),
        ];
        holds(query, &due)?;
        self.challenge = query.get("code_challenge").cloned();
        let outcome =
            if self.user_declines { ("error", "access_denied") } else { ("code", "code-1") };
        let back =
            Url::parse_with_params(&self.redirect_uri, [outcome, ("state", query.get("state")?)]);
        Some(Answer::empty(302).header("Location", back.unwrap().into()))
    }

    fn exchange(&mut self, form: &Form, resource: &str) -> Option<Answer> {
        holds(form, &[("client_id", CLIENT), ("resource", resource)])?;
        if form.get("grant_type")? == "refresh_token" {
            holds(form, &[("refresh_token", self.refresh_token.as_deref()?)])?;
        } else {
            holds(form, &[("code", "code-1"), ("redirect_uri", &self.redirect_uri)])?;
            let proof = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(form.get("code_verifier")?));
            self.challenge.take().filter(|challenge| *challenge == proof)?;
        }
        self.issued += 1;
        self.access_token = Some(format!("fake-access-{}", self.issued));
        self.refresh_token = Some(format!("fake-refresh-{}", self.issued));
        let grant = json!({
            "token_type": "Bearer", "expires_in": self.lifetime,
            "access_token": self.access_token, "refresh_token": self.refresh_token,
        });
        Some(Answer::json(200, &grant))
    }
}

fn holds(form: &Form, due: &[(&str, &str)]) -> Option<()> {
    due.iter()
        .all(|(name, value)| form.get(*name).is_some_and(|given| given == value))
        .then_some(())
}

fn metadata(origin: &str) -> Value {
    json!({
        "issuer": origin, "authorization_endpoint": format!("{origin}/id/ask"),
        "token_endpoint": format!("{origin}{TOKEN_PATH}"), "registration_endpoint": format!("{origin}/id/enrol"),
        "response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"],
    })
}
