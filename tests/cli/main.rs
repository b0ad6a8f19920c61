//! Real programs, through the real binary.

mod bundle;
mod cache;
mod class;
mod compare;
mod configuration;
mod containment;
mod faults;
mod files;
mod generate;
mod handed_in;
mod languages;
mod limits;
mod pages;
mod planted;
mod scoring;
mod stress;
mod support;
mod themis;
mod verify;
mod windows;
