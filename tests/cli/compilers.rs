//! Programs that are right on the compiler that the student used.
