line n in 1..10^6, m in 0..10^9
line state[n] of "01"
