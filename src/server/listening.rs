//! Opens the server's socket, and serves it until the process is told to end.

use std::net::ToSocketAddrs;
use std::path::Path;
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::signal::unix::{SignalKind, signal};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use super::addresses::{Addresses, listen};
use super::app::App;
use super::routes;
use crate::base::fault::{Result, fault};
use crate::base::files;

/// A socket that is open, and not served yet.
pub struct Listening {
    runtime: Runtime,
    listener: TcpListener,
    pub addresses: Arc<Addresses>,
}

pub fn tls_acceptor(certificate: &Path, key: &Path) -> Result<TlsAcceptor> {
    let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&files::read(certificate)?).collect();
    let chain = chain
        .ok()
        .filter(|chain| !chain.is_empty())
        .ok_or_else(|| fault!("not-a-certificate", path = certificate))?;
    let secret =
        PrivateKeyDer::from_pem_slice(&files::read(key)?).map_err(|_| fault!("not-a-key", path = key))?;
    #[expect(
        deprecated,
        reason = "ring lacks only post-quantum keys, and the other provider takes minutes to build"
    )]
    let versions = ServerConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions();
    let config = versions.and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret));
    Ok(Arc::new(
        config.map_err(|cause| fault!("key-does-not-fit", key, certificate, cause = cause.to_string()))?,
    )
    .into())
}

impl Listening {
    /// `for_room` is where the teacher's switch opens it, if not on every network.
    pub fn open(address: &str, for_room: Option<std::net::IpAddr>, tls: Option<TlsAcceptor>) -> Result<Self> {
        let wanted = address.to_socket_addrs().ok().and_then(|mut found| found.next());
        let wanted = wanted.ok_or_else(|| fault!("not-an-address", address))?;
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let listener = runtime.block_on(async { listen(wanted) })?;
        Ok(Self {
            addresses: Addresses::new(listener.local_addr()?, for_room, tls).into(),
            runtime,
            listener,
        })
    }

    /// Serves until the process is told to end. `ready` is called once that would be heard.
    pub fn serve(self, app: App, ready: impl FnOnce() -> Result<()>) -> Result<()> {
        let Self { runtime, listener, addresses } = self;
        let served = runtime.block_on(async {
            let (mut interrupted, mut terminated) =
                (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
            ready()?;
            tokio::spawn(addresses.start(routes::all(app.into())).accept(listener));
            tokio::select! {
                _ = interrupted.recv() => Ok(()),
                _ = terminated.recv() => Ok(()),
            }
        });
        runtime.shutdown_background();
        served
    }
}
