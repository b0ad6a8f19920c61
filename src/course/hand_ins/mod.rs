//! Who handed in which file, in a class's folder or archive.

mod choice;
mod files;
mod found;
mod names;
mod poller;
mod read;
mod wanted;

pub use self::found::{Found, HandIn, HandIns};
pub use self::names::{RECEIVED, Upload, identity_in_path, logs_folder};
pub use self::poller::{Poller, Settling};
pub use self::read::{problems_beside, received_uploads};
pub use self::wanted::Wanted;
