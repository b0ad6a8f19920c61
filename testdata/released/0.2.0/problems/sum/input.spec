line a in 1..100, b in 1..100
