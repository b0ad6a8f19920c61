//! Real programs, through the real binary.

mod bundle;
mod cache;
mod class;
mod classroom;
#[cfg(feature = "cluster")]
mod cluster;
mod compare;
mod configuration;
mod containment;
mod decisions;
mod faults;
mod files;
mod generate;
mod gradebook;
mod handed_in;
mod interactive;
mod interrupted;
mod languages;
mod limits;
mod manual;
mod packages;
mod pages;
mod planted;
mod released;
mod rounds;
mod scoring;
mod similar;
mod stored_marks;
mod stress;
mod support;
mod tasks;
mod themis;
mod verify;
mod watching;
mod windows;
