//! Who handed in which file, in a class's folder or archive.

mod archives;
mod choice;
mod files;
mod found;
mod litter;
mod names;
mod notes;
mod opened;
mod poller;
mod read;
mod unpacker;
mod wanted;

pub use self::found::{Found, HandIn, HandIns};
pub use self::names::{RECEIVED, Upload, identity_in_path, logs_folder};
pub use self::poller::{Poller, Settling};
pub use self::read::{problems_beside, received_uploads};
pub use self::wanted::Wanted;
