//! A whole contest in a real browser.
