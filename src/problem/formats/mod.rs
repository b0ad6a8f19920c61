//! A reader and a writer for each format that a problem can come in.

pub mod cms;
pub mod dmoj;
pub mod icpc;
pub mod native;
pub mod outgoing;
pub mod pairs;
pub mod polygon;
mod shared;
pub mod themis;
pub mod unread;
mod yaml;
