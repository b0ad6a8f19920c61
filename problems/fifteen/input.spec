grid board[4][4] in 0..15 distinct
