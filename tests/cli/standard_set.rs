//! The tests that a spec generates unasked, and the versions of that set.
