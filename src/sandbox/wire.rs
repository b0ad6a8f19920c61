//! The messages between supervisor and launcher: one packet each, with file descriptors attached.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;

use rustix::io::retry_on_intr;
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::request::Limits;
use crate::base::fault::{Fault, Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::Bytes;

const MOST_BYTES: usize = 64 << 10;
const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(4));

/// The first message to a launcher.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub readable: Vec<PathBuf>,
    /// The scratch folder under Landlock; namespaces bring their own.
    pub scratch: Option<PathBuf>,
    /// Whether calls are referred to a tracer, and not to a notifier.
    pub is_traced: bool,
}

/// The reply to [`Setup`]. It carries the scratch folder and any notifier.
#[derive(Serialize, Deserialize)]
pub struct Ready {
    /// The launcher's process id as the supervisor sees it.
    pub pid: i32,
    /// The scratch folder as programs see it.
    pub home: String,
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Carries the three standard streams and, when there is no `path`, the executable.
    Start(Start),
    /// Starts a template in this slot, in place of any that is there, and is answered with its number. It carries three
    /// empty streams.
    StartTemplate(usize, Start),
    /// Has the template in this slot make a copy.
    Fork(usize),
    /// Carries the three standard streams for that copy, and is answered as `Start` is.
    Release,
    Kill,
    /// Is answered with the cost of one referred call, as a `Duration`.
    MeasureOverhead,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub path: Option<PathBuf>,
    pub arguments: Vec<String>,
    pub environment: Vec<String>,
    pub limits: Limits,
    pub stack: Option<Bytes>,
}

/// The reply to [`Order::Start`], sent once no process of the run is left.
#[derive(Default, Serialize, Deserialize)]
pub struct Finished {
    pub wait_status: i32,
    pub cpu_micros: u64,
    pub peak_kib: u64,
}

/// A reply, or the [encoded](Message::encoded) message that says why the launcher could not do as told.
type Reply<T> = Result<T, String>;

/// Why a step of confining or starting a program failed.
///
/// The system's errors stay in its own words, since the usual advice is about files and would mislead here: a
/// machine that allows no more namespaces reports a full disk.
pub fn cause_of(error: impl Into<io::Error>) -> Message {
    let error = error.into();
    match error.raw_os_error() {
        Some(_) => msg!("os-other", text = error.to_string()),
        None => error.to_message(),
    }
}

/// One end of the socket.
pub struct Wire {
    socket: OwnedFd,
    buffer: Vec<u8>,
}

impl Wire {
    pub fn new(socket: OwnedFd) -> Self {
        Self { socket, buffer: vec![0; MOST_BYTES] }
    }

    /// An end that receives only a few bytes at a time.
    pub fn small(socket: OwnedFd) -> Self {
        Self { socket, buffer: vec![0; 16] }
    }

    /// The two ends of a new socket.
    pub fn pair() -> io::Result<(OwnedFd, OwnedFd)> {
        Ok(rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?)
    }

    pub fn send(&self, message: &impl Serialize, files: &[BorrowedFd]) -> io::Result<()> {
        let bytes = serde_json::to_vec(message)?;
        if bytes.len() > MOST_BYTES {
            return Err(fault!("sandbox-command-too-long").into());
        }
        let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(files));
        let packet = [IoSlice::new(&bytes)];
        retry_on_intr(|| rustix::net::sendmsg(&self.socket, &packet, &mut control, SendFlags::NOSIGNAL))?;
        Ok(())
    }

    pub fn send_reply<T: Serialize>(&self, reply: io::Result<T>, files: &[BorrowedFd]) -> io::Result<()> {
        let reply: Reply<T> = reply.map_err(|error| cause_of(error).encoded());
        self.send(&reply, files)
    }

    pub fn receive_reply<T: DeserializeOwned>(&mut self) -> Result<(T, Vec<OwnedFd>)> {
        match self.receive::<Reply<T>>()? {
            (Ok(value), files) => Ok((value, files)),
            (Err(text), _) => Err(Message::decoded(&text).map_or_else(|| Fault::new(&text), Fault::from)),
        }
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<OwnedFd>)> {
        let (packet, files) = self.receive_packet()?;
        Ok((serde_json::from_slice(packet)?, files))
    }

    /// Fails with `UnexpectedEof` once the other end has closed.
    pub fn receive_packet(&mut self) -> io::Result<(&[u8], Vec<OwnedFd>)> {
        let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut packet = [IoSliceMut::new(&mut self.buffer)];
        let received = retry_on_intr(|| {
            rustix::net::recvmsg(&self.socket, &mut packet, &mut control, RecvFlags::CMSG_CLOEXEC)
        })?;
        if received.bytes == 0 {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, fault!("sandbox-launcher-stopped")));
        }
        let mut files = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(rights) = message {
                files.extend(rights);
            }
        }
        Ok((&self.buffer[..received.bytes], files))
    }
}

impl AsFd for Wire {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
