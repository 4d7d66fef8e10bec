//! Calls over one lazily opened, reused connection.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rmcp::model::{
    CallToolRequestParams, CallToolResult, ClientCapabilities, ClientConfig, Implementation,
    JsonObject, ProtocolVersion, ReadResourceRequestParams, ReadResourceResult,
};
use rmcp::service::RunningService;
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{Peer, RoleClient, ServiceError, ServiceExt};
use tokio::time::timeout_at;

use super::failure::{self, Failure};
use super::token::{self, Token};
use super::{oauth, outgoing};
use crate::config::Settings;
use crate::error::{Code, Result};
use crate::net::{Http, block_on};

const READ_TIME: Duration = Duration::from_secs(20);

/// A process has one set of settings, so its calls can share one pool.
static POOL: OnceLock<Pool> = OnceLock::new();

struct Pool {
    http: Http,
    open: Mutex<Option<Arc<Connection>>>,
}

struct Connection {
    bearer: Option<String>,
    service: RunningService<RoleClient, ClientConfig>,
}

/// worklore, for the length of one command.
pub struct Worklore<'a> {
    settings: &'a Settings,
    endpoint: &'a str,
    pool: &'static Pool,
    deadline: Instant,
}

impl<'a> Worklore<'a> {
    pub fn new(settings: &'a Settings, deadline: Instant) -> Result<Self> {
        let endpoint = super::endpoint(settings)?;
        let pool = match POOL.get() {
            Some(pool) => pool,
            None => {
                let http = Http::new(settings, endpoint)?;
                POOL.get_or_init(|| Pool { http, open: Mutex::default() })
            }
        };
        Ok(Self { settings, endpoint, pool, deadline })
    }

    /// A refusal by the tool is a result, with `is_error`.
    pub fn read(&self, tool: &'static str, arguments: JsonObject) -> Result<CallToolResult> {
        outgoing::check_no_workbench_key(self.settings, &arguments)?;
        let call = CallToolRequestParams::new(tool).with_arguments(arguments);
        self.repeatable(async |peer| peer.call_tool(call.clone()).await, super::results::is_refusal)
    }

    pub fn read_resource(&self, uri: &str) -> Result<ReadResourceResult> {
        let named = JsonObject::from_iter([("uri".to_owned(), uri.into())]);
        outgoing::check_no_workbench_key(self.settings, &named)?;
        let read = ReadResourceRequestParams::new(uri);
        self.repeatable(async |peer| peer.read_resource(read.clone()).await, |_| false)
    }

    /// Sent once, whatever happens: worklore would count or notify twice.
    pub fn write(&self, tool: &'static str, arguments: JsonObject) -> Result<CallToolResult> {
        let call = CallToolRequestParams::new(tool).with_arguments(arguments);
        block_on(async {
            let token = token::require(self.settings)?;
            let bearer = if token.is_expiring { self.refreshed().await? } else { token.bearer };
            let send = async |peer: &Peer<_>| peer.call_tool(call.clone()).await;
            let sent = self.attempt(Some(bearer), self.deadline, &send).await;
            sent.map_err(Failure::of_a_write)
        })
        .map_err(|error| token::with_sign_in_hint(self.settings, error))
    }

    /// Reads are public, so a token that has lapsed must not stop them.
    fn repeatable<T>(
        &self,
        send: impl AsyncFn(&Peer<RoleClient>) -> Result<T, ServiceError>,
        is_refusal: fn(&T) -> bool,
    ) -> Result<T> {
        let deadline = self.deadline.min(Instant::now() + READ_TIME);
        let read = async |bearer: Option<String>| {
            match self.attempt(bearer.clone(), deadline, &send).await {
                Err(failure) if failure.session_expired => {
                    self.attempt(bearer, deadline, &send).await
                }
                outcome => outcome,
            }
            .map_err(|failure| failure.error)
        };
        let read_signed_in = async |token: Token| {
            if !token.is_expiring {
                match read(Some(token.bearer)).await {
                    Err(error) if error.code == Code::Auth && token.can_refresh => {}
                    outcome => return outcome,
                }
            }
            read(Some(self.refreshed().await?)).await
        };
        block_on(async {
            let Some(token) = token::find(self.settings)? else {
                return read(None).await;
            };
            match read_signed_in(token).await {
                // To a stranger, the user's own private story looks like a missing one.
                Err(lapsed) if lapsed.code == Code::Auth => {
                    read(None).await.ok().filter(|result| !is_refusal(result)).ok_or(lapsed)
                }
                outcome => outcome,
            }
        })
        .map_err(|error| token::with_sign_in_hint(self.settings, error))
    }

    async fn refreshed(&self) -> Result<String> {
        let refresh = oauth::refresh(self.settings, &self.pool.http);
        timeout_at(self.deadline.into(), refresh).await.unwrap_or_else(|_| Err(failure::too_slow()))
    }

    async fn attempt<T>(
        &self,
        bearer: Option<String>,
        deadline: Instant,
        send: &impl AsyncFn(&Peer<RoleClient>) -> Result<T, ServiceError>,
    ) -> Result<T, Failure> {
        let connected = timeout_at(deadline.into(), self.connect(bearer)).await;
        let connection = connected.map_err(|_| Failure::harmless(failure::too_slow()))??;
        let failure = match timeout_at(deadline.into(), send(connection.service.peer())).await {
            Ok(Ok(result)) => return Ok(result),
            Ok(Err(ServiceError::McpError(refusal))) => return Err(Failure::of_rpc(&refusal)),
            Ok(Err(cause)) => Failure::of_call(&self.pool.http, &cause),
            Err(_) => Failure::in_doubt(failure::too_slow()),
        };
        // Closing it also ends a request that is still hanging.
        self.open().take_if(|open| Arc::ptr_eq(open, &connection));
        Err(failure)
    }

    async fn connect(&self, bearer: Option<String>) -> Result<Arc<Connection>, Failure> {
        let open = self.open().clone();
        if let Some(open) = open.filter(|open| open.bearer == bearer && !open.service.is_closed()) {
            return Ok(open);
        }
        // Left on, rmcp would repeat any call, writes included, in a new session.
        let mut config = StreamableHttpClientTransportConfig::with_uri(self.endpoint)
            .reinit_on_expired_session(false);
        config.auth_header.clone_from(&bearer);
        let transport =
            StreamableHttpClientTransport::with_client(self.pool.http.client.clone(), config);
        let us = Implementation::new("wb-mcp", env!("CARGO_PKG_VERSION"));
        let service = ClientConfig::new(ClientCapabilities::default(), us)
            .with_protocol_version(ProtocolVersion::V_2025_06_18)
            .serve(transport)
            .await
            .map_err(|cause| Failure::of_handshake(&self.pool.http, &cause))?;
        let connection = Arc::new(Connection { bearer, service });
        *self.open() = Some(Arc::clone(&connection));
        Ok(connection)
    }

    fn open(&self) -> std::sync::MutexGuard<'_, Option<Arc<Connection>>> {
        self.pool.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
