//! Accepts connections, in bounded numbers and with time limits, over TLS or not.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, getrlimit};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

const MOST_CONNECTIONS: usize = 8192;
/// A whole school may come from one address, but one machine cannot take all connections.
const MOST_OF_AN_ADDRESS: usize = 3072;
/// For a request's head, and for the other side to take what is sent.
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_HEAD_BYTES: usize = 32 << 10;

/// What all of the server's sockets share.
pub struct Connections {
    tls: Option<TlsAcceptor>,
    router: Router,
    all: Arc<Semaphore>,
    by_address: Mutex<HashMap<IpAddr, Arc<Semaphore>>>,
    most_of_one: usize,
}

impl Connections {
    pub fn new(tls: Option<TlsAcceptor>, router: Router) -> Self {
        // Idle connections must not take the descriptors that grading and the ledger need.
        let descriptors = getrlimit(Resource::Nofile).current.map_or(usize::MAX, |most| most as usize);
        let most = MOST_CONNECTIONS.min(descriptors / 4 * 3);
        let most_of_one = MOST_OF_AN_ADDRESS.min(most / 4 * 3);
        Self { tls, router, all: Semaphore::new(most).into(), by_address: Mutex::default(), most_of_one }
    }

    /// The socket's connections end when this task is dropped.
    pub async fn accept(self: Arc<Self>, listener: TcpListener) {
        let mut open = JoinSet::new();
        loop {
            let Ok((stream, peer)) = listener.accept().await else {
                // The process may be out of descriptors for a moment.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            while open.try_join_next().is_some() {}
            let (address, new) = (peer.ip().to_canonical(), || Semaphore::new(self.most_of_one).into());
            let own = Arc::clone(self.by_address.lock().unwrap().entry(address).or_insert_with(new));
            if let (Ok(one), Ok(other)) = (own.try_acquire_owned(), self.all.clone().try_acquire_owned()) {
                let (tls, router) = (self.tls.clone(), self.router.clone());
                open.spawn(async move {
                    serve_connection(stream, address, tls, router).await;
                    drop((one, other));
                });
            }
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
