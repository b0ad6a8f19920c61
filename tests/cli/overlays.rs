//! A `problem.toml`, an `input.spec` and `solutions/` in a problem of another format.
