line n in 1..20
