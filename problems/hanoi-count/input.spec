line n in 1..10000
