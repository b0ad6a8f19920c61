//! Real programs, through the real binary.

mod bundle;
mod cache;
mod class;
#[cfg(feature = "cluster")]
mod cluster;
mod compare;
mod configuration;
mod containment;
mod faults;
mod files;
mod generate;
mod gradebook;
mod handed_in;
mod interactive;
mod languages;
mod limits;
mod manual;
mod packages;
mod pages;
mod planted;
mod released;
mod scoring;
mod similar;
mod stress;
mod support;
mod tasks;
mod themis;
mod verify;
mod windows;
