line n in 1..10^9, broken in 1..n
