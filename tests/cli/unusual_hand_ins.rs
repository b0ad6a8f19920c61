//! Work in other archives and under other names, and class lists with traps.
