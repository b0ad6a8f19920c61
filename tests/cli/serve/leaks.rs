//! No route gives a secret away.
