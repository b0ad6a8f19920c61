//! Where the server can be reached, and the teacher's switch that opens it to the room.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, OnceLock};

use axum::Router;
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;

use super::connections::Connections;
use crate::base::fault::{Result, fault};

pub struct Addresses {
    /// Where it always listens.
    own: SocketAddr,
    for_room: Option<IpAddr>,
    tls: Option<TlsAcceptor>,
    connections: OnceLock<Arc<Connections>>,
    /// The addresses that the switch has opened, and the tasks that serve them.
    opened: Mutex<(Vec<IpAddr>, JoinSet<()>)>,
}

pub fn listen(address: SocketAddr) -> Result<TcpListener> {
    let open = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(4096)
    };
    open().map_err(|cause| fault!("cannot-listen", address = address.to_string(), cause))
}

impl Addresses {
    pub(super) fn new(own: SocketAddr, for_room: Option<IpAddr>, tls: Option<TlsAcceptor>) -> Self {
        Self { own, for_room, tls, connections: OnceLock::new(), opened: Mutex::default() }
    }

    pub(super) fn start(&self, router: Router) -> Arc<Connections> {
        self.connections.get_or_init(|| Connections::new(self.tls.clone(), router).into()).clone()
    }

    pub(super) fn is_secure(&self) -> bool {
        self.tls.is_some()
    }

    fn url_at(&self, ip: IpAddr) -> String {
        format!(
            "{}://{}",
            if self.is_secure() { "https" } else { "http" },
            SocketAddr::new(ip, self.own.port())
        )
    }

    /// Where this machine reaches the server.
    pub fn own_url(&self) -> String {
        let ip = self.own.ip();
        self.url_at(if ip.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { ip })
    }

    /// Where other machines may reach it, the likeliest first.
    pub fn urls_for_others(&self) -> Vec<String> {
        let addresses = match self.own.ip() {
            ip if ip.is_unspecified() => network_cards(),
            ip if ip.is_loopback() => self.opened.lock().unwrap().0.clone(),
            ip => vec![ip],
        };
        addresses.into_iter().map(|ip| self.url_at(ip)).collect()
    }

    /// The address to give to students.
    pub fn url(&self) -> String {
        self.urls_for_others().into_iter().next().unwrap_or_else(|| self.own_url())
    }

    /// There is no switch where the command line has opened the server already.
    pub(super) fn has_switch(&self) -> bool {
        self.own.ip().is_loopback()
    }

    /// Closing also ends the room's connections.
    pub(super) async fn switch(&self, is_open: bool) -> Result<()> {
        let (_, mut earlier) = std::mem::take(&mut *self.opened.lock().unwrap());
        earlier.shutdown().await;
        if !is_open || !self.has_switch() {
            return Ok(());
        }
        let (mut opened, mut failure) = (self.opened.lock().unwrap(), fault!("serve-no-network"));
        for ip in self.for_room.map_or_else(network_cards, |ip| vec![ip]) {
            match listen(SocketAddr::new(ip, self.own.port())) {
                Ok(listener) => {
                    opened.0.push(ip);
                    opened.1.spawn(self.connections.wait().clone().accept(listener));
                }
                Err(fault) => failure = fault,
            }
        }
        if opened.0.is_empty() { Err(failure) } else { Ok(()) }
    }
}

fn network_cards() -> Vec<IpAddr> {
    let mut cards = if_addrs::get_if_addrs().unwrap_or_default();
    cards.retain(|card| {
        card.ip().is_ipv4() && !card.is_loopback() && !card.is_link_local() && card.name != "lo"
    });
    // Containers and virtual machines have networks that no student is on.
    cards.sort_by_key(|card| {
        ["docker", "br-", "veth", "virbr", "tun"].iter().any(|kind| card.name.starts_with(kind))
    });
    cards.iter().map(|card| card.ip()).collect()
}
