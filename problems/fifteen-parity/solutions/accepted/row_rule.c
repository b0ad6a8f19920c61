/* Answers YES or NO without the snake: the inversions in reading order, plus the gap's row from 0, must be odd. */
#include <stdio.h>

static int inversions(const int *cell) {
    int count = 0;
    unsigned seen = 0;
    for (int i = 0; i < 16; i++) {
        if (cell[i]) count += __builtin_popcount(seen >> cell[i]);
        seen |= 1u << cell[i];
    }
    return count;
}

int main(void) {
    static const int turn[16] = {0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12};
    int cell[16], snake[16], gap_row = 0;
    for (int i = 0; i < 16; i++) {
        scanf("%d", &cell[i]);
        snake[turn[i]] = cell[i];
        if (cell[i] == 0) gap_row = i / 4;
    }
    printf("%d %s\n", inversions(snake), (inversions(cell) + gap_row) % 2 ? "YES" : "NO");
    return 0;
}
