line n in 2..20
grid tiles[n][n] in 1..n*n distinct
