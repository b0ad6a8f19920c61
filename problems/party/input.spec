line n in 1..10^5
line c in 0..10^9
line lit[0..n] in 1..n distinct until -1
line dark[0..n] in 1..n distinct until -1
