//! The web server of `judge serve`. It takes requests and shows views; the rules are in `course::room`.
//!
//! Every request passes `guard`, which finds out who asks and in what language. `routes` then says who may ask what.

mod addresses;
mod api;
mod app;
mod assets;
mod body;
mod connections;
mod events;
mod guard;
mod listening;
mod manage_api;
mod manage_pages;
mod pages;
mod routes;
mod sessions;
mod sign_in;
mod teacher_api;
mod teacher_pages;
mod throttle;
mod uploads;

pub use self::app::App;
pub use self::events::Events;
pub use self::listening::{Listening, tls_acceptor};
pub use self::sessions::Sessions;
