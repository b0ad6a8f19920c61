//! What every other module builds on: errors, messages, units, and files as people save them.

pub mod archive;
pub mod blob;
pub mod catalogue;
pub mod excerpt;
pub mod fault;
pub mod files;
pub mod lang;
pub mod locks;
pub mod message;
pub mod notice;
pub mod paths;
pub mod settings_edit;
pub mod settings_file;
pub mod spelling;
pub mod text;
pub mod units;
pub mod verdict;
