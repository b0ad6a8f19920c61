# Input formats of classic problems, for the tests. New ones go at the end: the first 32 are pinned by a hash.

## one number
line n in 1..10^18
## sum of big integers
line a in -10^100..10^100, b in 0..10^1000-1
## missing number
line n in 2..2*10^5
line a[n - 1] in 1..n distinct
## longest run
line s[1..10^6] of "ACGT"
## knapsack
line n in 1..100, capacity in 1..10^5
repeat n: line weight in 1..capacity, value in 1..10^9
## binary search
line n in 1..10^5, q in 1..10^5
line a[n] in -10^9..10^9 sorted distinct
repeat q: line x in -10^9..10^9
## range sums
line n in 2..200000, q in 1..200000
line a[n] in -10^9..10^9
tree n
repeat q: line l in 1..n, r in l..n
## updates and queries
line n in 1..2e5, q in 1..2e5
line a[n] in 1..10^9
repeat q: one of:
    line 1, k in 1..n, x in 1..10^9
    line 2, l in 1..n, r in l..n
## stack commands
line q in 1..1000
repeat q: one of:
    line "PUSH", x in -5..5
    line "POP"
## inversions
line n in 1..10^5
line p[n] permutation
## cases with a total
line t in 1..10^4
repeat t:
    line n in 1..2*10^5, k in 1..n
    line a[n] in 0..10^9
total n <= 2*10^5
## grids with a total
line t in 1..100
repeat t:
    line n in 1..1000, m in 1..1000
    grid a[n][m] in 0..9
    total n * m <= 10^6
## words with a total
line n in 1..10^5
repeat n distinct: line word[1..10^6] of "a-z"
total len(word) <= 10^6
## labyrinth
line n in 1..1000, m in 1..1000
grid map[n][m] of ".#" once "AB"
## fifteen
grid board[4][4] in 0..15 distinct
## torus
line n in 2..20
grid board[n][n] permutation
## triangle
line n in 1..100
repeat row in 1..n: line a[row] in 0..99
## bosses
line n in 1..2*10^5
line boss[i in 2..n] in 1..i - 1
## weighted tree
line n in 1..10^5
tree n from 0, w in 1..10^4
## shortest paths
line n in 2..10^5, m in 1..2*10^5
graph n, m simple connected, w in 1..10^9
## course schedule
line n in 1..10^5, m in 0..2*10^5
graph n, m directed acyclic simple
## flights
line m in 0..5000, n in 1..2500
graph n, m directed, w in -10^9..10^9
line s in 1..n, t in 1..n
## forest
line n in 1..10^9, m in 0..1000
graph n, m acyclic
## convex hull
line n in 3..10^5
repeat n distinct: line x in -10^9..10^9, y in -10^9..10^9
## circles
line n in 1..100
repeat n: line x in -100..100 decimals 2, y in -100..100 decimals 2, r in 0.01..50
## until a zero
repeat 1..100 until 0 0:
    line n in 1..50, m in 1..50
    line a[n + m] in 1..100 descending
## until the end of the file
repeat 1..1000: line a in 1..10^6, b in 1..10^6
## party
line n in 1..10^5
line c in 0..10^9
line lit[0..n] in 1..n distinct until -1
line dark[0..n] in 1..n distinct until -1
## adjacency lists
line n in 1..100
repeat n: line k in 0..n - 1, next[k] in 1..n distinct
## calculator
line a in -1000..1000, sign in {"+", "-", "*", "/"}, b in -1000..1000
require b != 0
## sentence
line text[0..200] of "a-zA-Z ,."
line k in 1..5, words[k][1..8] of "a-z", mark of "?!"
## intervals
line n in 1..1000, even in 2..10^9
require even % 2 == 0
repeat n: line start in 0..10^6 sorted, length in 1..10^6
require start + length <= 10^6 + 1
## one-way trails
line n in 2..10^5, m in 1..2*10^5
graph n, m directed simple ordered, w in 0..1 decimals 17
## key
line key[1..26] of "A-Z" distinct letters
## remainders
line n in 1..1000
line m[n] in 1..10^9
line x[i in 1..n] in 0..m[i] - 1
line y[n] in 0..10^9
require y[i] < m[i]
line k in 1..n, part in 1..m[k]
## shares
line t in 1..10
repeat t:
    line n in 1..1000, whole in 1..10^6
    line a[n] in 1..10^6 sorted
    require sum(a) == whole
    line b[n] in -5..100
    require sum(b) % 2 == 0, sum(b) <= 500
    line k in 1..sum(a)
## cycles
line n in 1..1000
line p[n] permutation from 0
## deductions
line n in 1..1000
pool facts[n + 2]
repeat n: line given[0..5][1..5] of "A-Z" from facts, "->", fact[1..5] of "A-Z" from facts
line left[0..9] in -9..9, "|", right[1..9] in 1..9, last in 1..9
## timetable
line n in 1..1000
repeat n: line start in 00:00:00..23:59:59 sorted distinct, end in start..23:59:59
line alarm in 06:30..23:59
require alarm != 12:00
