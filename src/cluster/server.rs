//! The connection to the server. Credentials stay in this file: all that it lets out is the host and the port.

use std::path::PathBuf;
use std::time::Duration;

use async_nats::{Client, ConnectErrorKind, ConnectOptions, Event, ServerAddr, jetstream};
use percent_encoding::percent_decode_str;
use tokio::runtime::{Builder, Runtime};

use crate::base::fault::{Result, fault};
use crate::base::message::msg;
use crate::base::notice::{Notice, Notify};

pub struct Server {
    pub(super) client: Client,
    pub(super) jetstream: jetstream::Context,
    pub name: String,
    /// The files of credentials, which no sandbox may show.
    pub secrets: Vec<PathBuf>,
    pub(super) runtime: Runtime,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// The file that a variable names, and its text.
fn file(name: &str) -> Result<Option<(PathBuf, String)>> {
    // A value that names no file may be the secret itself, so it is not repeated.
    let read = |path: String| match std::fs::read_to_string(&path) {
        Ok(text) => Ok((path.into(), text)),
        Err(cause) => Err(fault!("cluster-unreadable-variable", name, cause)),
    };
    variable(name).map(read).transpose()
}

impl Server {
    /// Takes credentials from the variables that the `nats` command reads, or from the address.
    pub fn connect(address: &str, notify: Notify) -> Result<Self> {
        // A `/` in a password would make the host and the port of what precedes it.
        let is_whole = |parsed: &ServerAddr| parsed.has_user_pass() || !address.contains('@');
        let address = address.parse().ok().filter(is_whole).ok_or_else(|| fault!("cluster-bad-address"))?;
        let name = format!("{}:{}", address.host(), address.port());
        let (options, secrets) = options(&address)?;
        let news = name.clone();
        let options = options.reconnect_delay_callback(|tries| {
            Duration::from_millis(tries.saturating_sub(1).min(10) as u64 * 100)
        });
        let options = options.event_callback(move |event| {
            if event == Event::Disconnected {
                notify(Notice::Warning(msg!("cluster-lost-server", server = news)));
            }
            async {}
        });
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let connect =
            async { options.connect(address).await.map(|client| (jetstream::new(client.clone()), client)) };
        let (jetstream, client) = runtime.block_on(connect).map_err(|error| match error.kind() {
            ConnectErrorKind::Authentication | ConnectErrorKind::AuthorizationViolation => {
                fault!("cluster-refused", server = name)
            }
            _ => fault!("cluster-cannot-connect", server = name, cause = error.to_string()),
        })?;
        if !client.server_info().jetstream {
            return Err(fault!("cluster-no-jetstream", server = name));
        }
        Ok(Self { client, jetstream, name, secrets, runtime })
    }
}

fn options(address: &ServerAddr) -> Result<(ConnectOptions, Vec<PathBuf>)> {
    let (mut options, mut secrets) = (ConnectOptions::new().name("judge"), Vec::new());
    let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let user = address.username().map(decoded).or(variable("NATS_USER"));
    match (user, address.password().map(decoded).or(variable("NATS_PASSWORD"))) {
        (Some(user), Some(password)) => options = options.user_and_password(user, password),
        (Some(token), None) => options = options.token(token),
        (None, _) => {}
    }
    if let Some(token) = variable("NATS_TOKEN") {
        options = options.token(token);
    }
    if let Some((path, text)) = file("NATS_CREDS")? {
        let refused = |_| fault!("cluster-bad-credentials", path);
        options = options.credentials(&text).map_err(refused)?;
        secrets.push(path);
    }
    if let Some((path, _)) = file("NATS_CA")? {
        options = options.add_root_certificates(path).require_tls(true);
    }
    match (file("NATS_CERT")?, file("NATS_KEY")?) {
        (Some((certificate, _)), Some((key, _))) => {
            options = options.add_client_certificate(certificate, key.clone()).require_tls(true);
            secrets.push(key);
        }
        (None, None) => {}
        _ => return Err(fault!("cluster-needs-cert-and-key")),
    }
    Ok((options, secrets))
}
