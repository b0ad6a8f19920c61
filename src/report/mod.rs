//! Shows views: as text for a terminal or a pipe, as JSON, and as the files of a marks folder.

pub mod audit;
pub mod diagnosis;
pub mod doctor;
mod gradebook;
pub mod history;
pub mod json;
pub mod marks;
pub mod marks_folder;
mod pages;
pub mod problems;
pub mod progress;
pub mod room;
pub mod run;
pub mod serving;
pub mod similar;
pub mod slips;
pub mod statement;
pub mod stress;
mod style;
pub mod terminal;
pub mod watching;
mod written_files;
