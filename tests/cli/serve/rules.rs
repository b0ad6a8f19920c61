//! The rules that hold when a contest is under strain.
