//! Accounts, signing in, and bad requests.
