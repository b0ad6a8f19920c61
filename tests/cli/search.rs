//! What the search for a failing input finds, and how far it shrinks it.
