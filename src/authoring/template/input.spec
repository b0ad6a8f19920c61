line n in 1..100000
line a[n] in -10^9..10^9
