/* Solves one or two storeys of 4 x 4 as a person would: brings two tiles home, and never moves them again.
   Each pair takes a breadth-first search over the places of the two tiles and the gap. */
#include <stdio.h>
#include <string.h>

static int cells, board[32], locked[32], move_count;
static char moves[100001];

static void read_board(int storeys) {
    cells = 16 * storeys;
    for (int cell = 0; cell < cells; cell++) scanf("%d", &board[cell]);
}

static int place_of(int tile) {
    int cell = 0;
    while (board[cell] != tile) cell++;
    return cell;
}

/* Among the tiles, in reading order. */
static int inversions(void) {
    int count = 0;
    for (int late = 0; late < cells; late++)
        for (int early = 0; early < late; early++) count += board[late] && board[early] > board[late];
    return count;
}

/* The directions are those of "UDLRAB", so direction ^ 1 is the opposite one. Gives -1 off the board. */
static int neighbour(int cell, int direction) {
    int row = cell / 4 % 4, column = cell % 4;
    int open[] = {row > 0, row < 3, column > 0, column < 3, cell >= 16, cell + 16 < cells};
    static const int stride[] = {-4, 4, -1, 1, -16, 16};
    return open[direction] ? cell + stride[direction] : -1;
}

static void slide(int direction) {
    int gap = place_of(0), next = neighbour(gap, direction);
    board[gap] = board[next];
    board[next] = 0;
    moves[move_count++] = "UDLRAB"[direction];
}

static int state_of(int first, int second, int gap) { return first << 10 | second << 5 | gap; }

/* Searches from the goal, where the gap is in the last cell, so that the moves come out in playing order. */
static int bring_home(int first_tile, int second_tile) {
    static int queue[1 << 15];
    static signed char way_home[1 << 15];
    int goal = state_of(first_tile - 1, second_tile - 1, cells - 1), queued = 0;
    int start = state_of(place_of(first_tile), place_of(second_tile), place_of(0));
    memset(way_home, -1, sizeof way_home);
    way_home[queue[queued++] = goal] = 0;
    for (int head = 0; way_home[start] < 0; head++) {
        if (head == queued) return 0;
        int first = queue[head] >> 10, second = queue[head] >> 5 & 31, gap = queue[head] & 31;
        for (int direction = 0; direction < 6; direction++) {
            int next = neighbour(gap, direction);
            if (next < 0 || locked[next]) continue;
            int state = state_of(first == next ? gap : first, second == next ? gap : second, next);
            if (way_home[state] < 0) way_home[queue[queued++] = state] = direction ^ 1;
        }
    }
    for (; start != goal; start = state_of(place_of(first_tile), place_of(second_tile), place_of(0)))
        slide(way_home[start]);
    locked[first_tile - 1] = locked[second_tile - 1] = 1;
    return 1;
}

/* Whether sliding reached the goal. The last two rows go column by column, which leaves room to turn. */
static int solve(void) {
    for (int tile = 1; tile < cells - 8; tile += 2)
        if (!bring_home(tile, tile + 1)) return 0;
    return bring_home(cells - 7, cells - 3) && bring_home(cells - 6, cells - 2) &&
           bring_home(cells - 5, cells - 4);
}

static void print_answer(int solved) {
    if (solved) printf("%d\n%s\n", move_count, moves);
    else puts("IMPOSSIBLE");
}
