//! Settings of ICPC and Polygon packages that bear on a mark.
