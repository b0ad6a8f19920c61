//! Accepts connections, in bounded numbers and with time limits, over TLS or not.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, getrlimit};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use super::app::App;
use super::routes;
use crate::base::fault::{Result, fault};
use crate::base::files;

const MOST_CONNECTIONS: usize = 8192;
/// A whole school may come from one address, but one machine cannot take all connections.
const MOST_OF_AN_ADDRESS: usize = 3072;
/// For a request's head, and for the other side to take what is sent.
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_HEAD_BYTES: usize = 32 << 10;

/// A socket that is open, and not served yet.
pub struct Listening {
    runtime: Runtime,
    listener: TcpListener,
    address: SocketAddr,
    tls: Option<TlsAcceptor>,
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
    pub fn open(address: &str, tls: Option<TlsAcceptor>) -> Result<Self> {
        let wanted = address.to_socket_addrs().ok().and_then(|mut found| found.next());
        let wanted = wanted.ok_or_else(|| fault!("not-an-address", address))?;
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let listen = || {
            let _inside = runtime.enter();
            let socket = if wanted.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            socket.set_reuseaddr(true)?;
            socket.bind(wanted)?;
            socket.listen(4096)
        };
        let listener = listen().map_err(|cause| fault!("cannot-listen", address, cause))?;
        Ok(Self { address: listener.local_addr()?, runtime, listener, tls })
    }

    fn url_at(&self, ip: IpAddr) -> String {
        format!(
            "{}://{}",
            if self.tls.is_some() { "https" } else { "http" },
            SocketAddr::new(ip, self.address.port())
        )
    }

    /// Where this machine reaches the server.
    pub fn own_url(&self) -> String {
        let ip = self.address.ip();
        self.url_at(if ip.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { ip })
    }

    /// Where other machines may reach it, the likeliest first.
    pub fn urls_for_others(&self) -> Vec<String> {
        let ip = self.address.ip();
        if !ip.is_unspecified() {
            return Vec::from_iter((!ip.is_loopback()).then(|| self.url_at(ip)));
        }
        let mut cards = if_addrs::get_if_addrs().unwrap_or_default();
        cards.retain(|card| {
            card.ip().is_ipv4() && !card.is_loopback() && !card.is_link_local() && card.name != "lo"
        });
        // Containers and virtual machines have networks that no student is on.
        cards.sort_by_key(|card| {
            ["docker", "br-", "veth", "virbr", "tun"].iter().any(|kind| card.name.starts_with(kind))
        });
        cards.iter().map(|card| self.url_at(card.ip())).collect()
    }

    /// Serves until the process is told to end. `ready` is called once that would be heard.
    pub fn serve(self, app: App, ready: impl FnOnce() -> Result<()>) -> Result<()> {
        let Self { runtime, listener, tls, .. } = self;
        let served = runtime.block_on(async {
            let (mut interrupted, mut terminated) =
                (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
            ready()?;
            tokio::spawn(accept(listener, tls, routes::all(app.into())));
            tokio::select! {
                _ = interrupted.recv() => Ok(()),
                _ = terminated.recv() => Ok(()),
            }
        });
        runtime.shutdown_background();
        served
    }
}

async fn accept(listener: TcpListener, tls: Option<TlsAcceptor>, router: Router) {
    // Idle connections must not take the descriptors that grading and the ledger need.
    let descriptors = getrlimit(Resource::Nofile).current.map_or(usize::MAX, |most| most as usize);
    let most = MOST_CONNECTIONS.min(descriptors / 4 * 3);
    let most_of_one = MOST_OF_AN_ADDRESS.min(most / 4 * 3);
    let (all, mut by_address) = (Arc::new(Semaphore::new(most)), HashMap::new());
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The process may be out of descriptors for a moment.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let address = peer.ip().to_canonical();
        let own =
            Arc::clone(by_address.entry(address).or_insert_with(|| Arc::new(Semaphore::new(most_of_one))));
        if let (Ok(one), Ok(other)) = (own.try_acquire_owned(), all.clone().try_acquire_owned()) {
            let (tls, router) = (tls.clone(), router.clone());
            tokio::spawn(async move {
                serve_connection(stream, address, tls, router).await;
                drop((one, other));
            });
        }
    }
}

/// A connection that fails concerns nobody but its client.
async fn serve_connection(mut stream: TcpStream, address: IpAddr, tls: Option<TlsAcceptor>, router: Router) {
    let _ = stream.set_nodelay(true);
    let _ = rustix::net::sockopt::set_tcp_user_timeout(&stream, 2 * PATIENCE.as_millis() as u32);
    match tls {
        None => serve_http(&mut stream, address, router).await,
        Some(tls) => {
            if let Ok(Ok(secured)) = timeout(PATIENCE, tls.accept(&mut stream)).await {
                serve_http(secured, address, router).await;
            }
        }
    }
    // Closing while a refused upload still arrives would make the client lose the refusal.
    let _ = timeout(Duration::from_secs(2), tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}

async fn serve_http(stream: impl AsyncRead + AsyncWrite + Unpin, address: IpAddr, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(address);
        router.call(request)
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEAD_BYTES);
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}
