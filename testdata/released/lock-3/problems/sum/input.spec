line n in 1..300
line a[n] in 1..100
