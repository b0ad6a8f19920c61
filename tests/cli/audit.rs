//! `judge audit`
