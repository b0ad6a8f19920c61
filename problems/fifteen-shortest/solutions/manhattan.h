/* IDA* that estimates by the tiles' distances from home. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int board[16], away[16][16];
static char moves[1001];

static int estimate(void) {
    int sum = 0;
    for (int cell = 0; cell < 16; cell++) sum += away[board[cell]][cell];
    return sum;
}

static int search(int depth, int bound, int gap, int previous) {
    int needed = estimate();
    moves[depth] = 0;
    if (depth + needed > bound) return 0;
    if (needed == 0) return 1;
    int cells[4] = {gap - 4, gap + 4, gap % 4 > 0 ? gap - 1 : -1, gap % 4 < 3 ? gap + 1 : -1};
    for (int way = 0; way < 4; way++) {
        int cell = cells[way];
        if (cell < 0 || cell > 15 || cell == previous) continue;
        moves[depth] = "UDLR"[way];
        board[gap] = board[cell], board[cell] = 0;
        if (search(depth + 1, bound, cell, gap)) return 1;
        board[cell] = board[gap], board[gap] = 0;
    }
    return 0;
}

/* Reads the board and fills `moves`, unless it is unsolvable or the bound passes `most`. The distances count
   `weight` times. */
static int solve(int weight, int most) {
    int gap = 0, inversions = 0;
    for (int cell = 0; cell < 16 && scanf("%d", &board[cell]) == 1; cell++) {
        for (int home = 0; home < 15; home++)
            away[home + 1][cell] = weight * (abs(cell / 4 - home / 4) + abs(cell % 4 - home % 4));
        if (board[cell] == 0) gap = cell;
        else for (int earlier = 0; earlier < cell; earlier++) inversions += board[earlier] > board[cell];
    }
    if ((inversions + gap / 4) % 2 == 0) return 0;
    for (int bound = estimate(); bound <= most; bound += 2)
        if (search(0, bound, gap, -1)) return 1;
    return 0;
}

static void print(int solved) {
    if (solved) printf("%zu\n%s\n", strlen(moves), moves);
    else puts("IMPOSSIBLE");
}
