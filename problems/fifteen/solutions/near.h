/* The board, and a search through all short lists of moves. */
#include <stdio.h>

#define NEAR 10

static int board[16], gap;
static char moves[NEAR + 1];

static void read_board(void) {
    for (int cell = 0; cell < 16; cell++)
        if (scanf("%d", &board[cell]) == 1 && board[cell] == 0) gap = cell;
}

/* How many tiles stand in their places before the first that does not. */
static int placed(void) {
    int count = 0;
    while (count < 15 && board[count] == count + 1) count++;
    return count;
}

/* Whether NEAR moves in all are enough. If so, `moves` holds them. */
static int search(int depth, int at, int previous) {
    moves[depth] = 0;
    if (placed() == 15) return 1;
    int cells[4] = {at - 4, at + 4, at % 4 > 0 ? at - 1 : -1, at % 4 < 3 ? at + 1 : -1};
    for (int way = 0; way < 4 && depth < NEAR; way++) {
        int next = cells[way];
        if (next < 0 || next > 15 || next == previous) continue;
        moves[depth] = "UDLR"[way];
        board[at] = board[next], board[next] = 0;
        int found = search(depth + 1, next, at);
        board[next] = board[at], board[at] = 0;
        if (found) return 1;
    }
    return 0;
}
