#include "../../common/two_at_a_time.h"

static int sliding_suffices(void) { return (inversions() + place_of(0) / 4) % 2 == 1; }

/* Turns a row, counted from 0, by some cells to the right, and writes down one move. */
static void shift(int row, int distance) {
    int before[4];
    memcpy(before, board + 4 * row, sizeof before);
    for (int column = 0; column < 4; column++) board[4 * row + (column + distance) % 4] = before[column];
    moves[move_count++] = '1' + row;
}
