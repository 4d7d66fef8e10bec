//! A loopback server with worklore's published habits: it is stateless, GET is 405, and the body of
//! a 401 is not JSON-RPC. It also plays the authorisation server and the MCP registry.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Header, Request, Response, Server};

use super::authority::Authority;
use super::stories::{self, PUBLIC_TOOLS};
use crate::support::Bench;

pub const TOKEN: &str = "fake-token";

#[derive(Clone)]
pub enum Fault {
    /// The request is read and never answered.
    Stall,
    Status(u16),
    /// The reply is not HTTP.
    Garble,
    /// This is the JSON-RPC result.
    Result(Value),
}

#[derive(Clone)]
pub struct Seen {
    /// A tool's name, another JSON-RPC method, or else the path.
    pub name: String,
    pub params: Value,
    pub bearer: Option<String>,
    /// The path, headers and body.
    pub whole: String,
    pub port: u16,
}

#[derive(Default)]
pub struct State {
    pub streams: bool,
    /// Makes it a server with sessions, of which this one is open.
    pub session: Option<&'static str>,
    /// By the name of the request.
    pub faults: HashMap<&'static str, Fault>,
    pub registry_entry: Option<Value>,
    pub authority: Authority,
    seen: Vec<Seen>,
    stalled: Vec<Request>,
}

pub struct Answer {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: String,
}

impl Answer {
    pub fn json(status: u16, body: &Value) -> Self {
        let headers = vec![("Content-Type", "application/json".to_owned())];
        Self { status, headers, body: body.to_string() }
    }

    pub fn empty(status: u16) -> Self {
        Self { status, headers: Vec::new(), body: String::new() }
    }

    pub fn header(mut self, name: &'static str, value: String) -> Self {
        self.headers.push((name, value));
        self
    }
}

pub struct StandIn {
    pub origin: String,
    server: Arc<Server>,
    state: Arc<Mutex<State>>,
}

impl StandIn {
    pub fn start() -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let origin = format!("http://{}", server.server_addr());
        let stand_in =
            Self { origin: origin.clone(), server: server.clone(), state: Arc::default() };
        let state = stand_in.state.clone();
        thread::spawn(move || {
            server
                .incoming_requests()
                .for_each(|request| state.lock().unwrap().serve(&origin, request));
        });
        stand_in
    }

    pub fn url(&self) -> String {
        format!("{}/mcp", self.origin)
    }

    pub fn serving(&self, bench: &Bench) -> Bench {
        bench.with("WB_WORKLORE_URL", &self.url()).with("WB_REGISTRY_URL", &self.origin)
    }

    pub fn anonymous(&self) -> Bench {
        self.serving(&Bench::local())
    }

    pub fn signed_in(&self) -> Bench {
        self.anonymous().with("WORKLORE_TOKEN", TOKEN)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn fault(&self, name: &'static str, fault: Fault) {
        self.state().faults.insert(name, fault);
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.state().seen.clone()
    }

    pub fn named(&self, name: &str) -> Vec<Seen> {
        self.seen().into_iter().filter(|seen| seen.name == name).collect()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl State {
    fn serve(&mut self, origin: &str, mut request: Request) {
        let mut body = String::new();
        request.as_reader().read_to_string(&mut body).unwrap();
        let message: Value = serde_json::from_str(&body).unwrap_or_default();
        let (target, is_post) = (request.url().to_owned(), request.method().as_str() == "POST");
        let path = target.split('?').next().unwrap();
        let headers: Vec<_> = request.headers().iter().map(ToString::to_string).collect();
        let authorization =
            request.headers().iter().find(|header| header.field.equiv("Authorization"));
        let name = message["params"]["name"].as_str().or(message["method"].as_str());
        let seen = Seen {
            name: name.unwrap_or(path).to_owned(),
            params: message["params"].clone(),
            bearer: authorization.map(|header| header.value.as_str().replace("Bearer ", "")),
            whole: format!("{target}\n{}\n{body}", headers.join("\n")),
            port: request.remote_addr().unwrap().port(),
        };
        self.seen.push(seen.clone());
        let answer = match (self.faults.get(seen.name.as_str()).cloned(), path) {
            (Some(Fault::Stall), _) => return self.stalled.push(request),
            (Some(Fault::Garble), _) => {
                let mut socket = request.into_writer();
                return socket.write_all(b"\0\r\n\r\n").and_then(|()| socket.flush()).unwrap();
            }
            (Some(Fault::Status(status)), _) => Answer::empty(status),
            (Some(Fault::Result(result)), _) => self.reply(&message, Ok(result)),
            (None, "/mcp") if is_post => self.rpc(origin, &message, &seen),
            (None, "/mcp") => Answer::empty(405),
            (None, "/v0.1/servers/io.github.worklore%2Fworklore/versions/0.7.0") => {
                let entry = self.registry_entry.as_ref();
                entry.map_or(Answer::empty(404), |entry| Answer::json(200, entry))
            }
            (None, _) => self.authority.answer(origin, &target, &body),
        };
        let mut response = Response::from_data(answer.body).with_status_code(answer.status);
        for (name, value) in answer.headers {
            response.add_header(Header::from_bytes(name, value).unwrap());
        }
        // The binary may have given up waiting.
        let _ = request.respond(response);
    }

    fn rpc(&self, origin: &str, message: &Value, seen: &Seen) -> Answer {
        let method = message["method"].as_str().unwrap_or_default();
        let is_public = match method {
            "tools/call" => {
                PUBLIC_TOOLS.contains(&seen.name.as_str())
                    && seen.params["arguments"]["url"].is_null()
            }
            _ => {
                ["initialize", "notifications/", "ping", "tools/list", "resources/", "prompts/list"]
                    .iter()
                    .any(|start| method.starts_with(start))
            }
        };
        let is_valid = |bearer: &String| bearer == TOKEN || self.authority.accepts(bearer);
        if !seen.bearer.as_ref().map_or(is_public, is_valid) {
            let body =
                json!({ "error": "authentication required", "authorization_servers": [origin] });
            let challenge = format!(
                "Bearer resource_metadata=\"{origin}/.well-known/oauth-protected-resource\""
            );
            return Answer::json(401, &body).header("WWW-Authenticate", challenge);
        }
        match self.session {
            Some(id) if method == "initialize" => {
                let reply = self.reply(message, stories::answer(method, &seen.params));
                return reply.header("Mcp-Session-Id", id.to_owned());
            }
            Some(id) if !seen.whole.contains(&format!("mcp-session-id: {id}")) => {
                return Answer::empty(404);
            }
            _ => {}
        }
        match message.get("id") {
            Some(_) => self.reply(message, stories::answer(method, &seen.params)),
            None => Answer::empty(202),
        }
    }

    fn reply(&self, request: &Value, outcome: Result<Value, (i64, &str)>) -> Answer {
        let mut reply = json!({ "jsonrpc": "2.0", "id": request["id"] });
        match outcome {
            Ok(result) => reply["result"] = result,
            Err((code, message)) => reply["error"] = json!({ "code": code, "message": message }),
        }
        if !self.streams {
            return Answer::json(200, &reply);
        }
        let body = format!(": hello\n\nevent: message\ndata: {reply}\n\n");
        Answer { body, ..Answer::empty(200) }.header("Content-Type", "text/event-stream".to_owned())
    }
}
