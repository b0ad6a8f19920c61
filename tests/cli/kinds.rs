//! The kinds of input that a spec gives, and the parts of its language that they need.
