grid cubes[8][4] in 0..31 distinct
