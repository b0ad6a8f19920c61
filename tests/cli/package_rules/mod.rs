//! Settings of ICPC and Polygon packages that bear on a mark.

mod icpc;
mod polygon;
mod themis;

const ECHO: &str = "print(input())\n";
