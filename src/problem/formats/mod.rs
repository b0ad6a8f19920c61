//! A reader for each format that a problem can come in.

pub mod icpc;
pub mod native;
pub mod pairs;
pub mod polygon;
mod shared;
pub mod themis;
pub mod unread;
