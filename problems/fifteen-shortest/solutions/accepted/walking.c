/* IDA* with Takahashi's walking and inversion distances. For the vertical moves, forget the columns: a state says
   only how many tiles of each home row stand in each row. The horizontal moves are the same game, transposed. */
#include <stdio.h>

#define STATES 24964
#define SLOTS 65521

/* A state's code holds those 4 x 4 counts, three bits each. */
typedef unsigned long long Code;

static Code codes[STATES + 1];
static unsigned short slots[SLOTS], steps[STATES + 1][2][4];
static unsigned char distance[STATES + 1], gap_line[STATES + 1];
static int count;
/* The home of the tile in each cell, for the board and for its transpose. */
static int homes[2][16];
static char moves[81];

static Code one_tile(int line, int home) { return 1ull << 3 * (4 * line + home); }

/* Numbers the states from 1, in the order in which they are met. */
static int state_of(Code code) {
    int slot = code % SLOTS;
    while (slots[slot] && codes[slots[slot]] != code) slot = (slot + 1) % SLOTS;
    if (!slots[slot]) codes[slots[slot] = ++count] = code;
    return slots[slot];
}

static void build_table(void) {
    Code goal = 0;
    for (int cell = 0; cell < 15; cell++) goal += one_tile(cell / 4, cell / 4);
    gap_line[state_of(goal)] = 3;
    for (int state = 1; state <= count; state++)
        for (int forward = 0; forward < 2; forward++)
            for (int home = 0; home < 4; home++) {
                int gap = gap_line[state], line = gap + 2 * forward - 1, known = count;
                if (line < 0 || line > 3 || !(codes[state] & 7 * one_tile(line, home))) continue;
                int next = state_of(codes[state] - one_tile(line, home) + one_tile(gap, home));
                steps[state][forward][home] = next;
                if (next > known) distance[next] = distance[state] + 1, gap_line[next] = line;
            }
}

static int transposed(unsigned cell) { return cell % 4 * 4 + cell / 4; }

static void put(int home, int cell) {
    homes[0][cell] = home;
    homes[1][transposed(cell)] = transposed(home);
}

/* A move passes three tiles, so it undoes three inversions or one, or adds as many. */
static int estimate(int state, unsigned inversions) {
    int undoing = inversions / 3 + inversions % 3;
    return distance[state] > undoing ? distance[state] : undoing;
}

static int search(int depth, int bound, int gap, int back, const int state[2], const int inversions[2]) {
    if (depth == bound) return 1;
#pragma GCC unroll 4
    for (int way = 0; way < 4; way++) {
        int axis = way / 2, forward = way % 2, sign = 2 * forward - 1;
        int at = axis ? transposed(gap) : gap, from = at + 4 * sign;
        if (from < 0 || from > 15 || way == back) continue;
        int home = homes[axis][from], cell = axis ? gap + sign : from;
        int next_state[2] = {state[0], state[1]}, next_inversions[2] = {inversions[0], inversions[1]};
        next_state[axis] = steps[state[axis]][forward][home >> 2];
        for (int passed = 1; passed < 4; passed++)
            next_inversions[axis] += homes[axis][at + sign * passed] < home ? sign : -sign;
        int needed = estimate(next_state[0], next_inversions[0]) + estimate(next_state[1], next_inversions[1]);
        if (depth + needed >= bound) continue;
        moves[depth] = "UDLR"[way];
        put(homes[0][cell], gap);
        if (search(depth + 1, bound, cell, way ^ 1, next_state, next_inversions)) return 1;
        put(homes[0][gap], cell);
    }
    return 0;
}

int main(void) {
    int gap = 0, tile, state[2], inversions[2] = {0, 0};
    for (int cell = 0; cell < 16 && scanf("%d", &tile) == 1; cell++) {
        if (tile == 0) gap = cell;
        put((tile + 15) % 16, cell);
    }
    build_table();
    for (int axis = 0; axis < 2; axis++) {
        Code code = 0;
        for (int cell = 0; cell < 16; cell++) {
            int home = homes[axis][cell];
            if (home == 15) continue;
            code += one_tile(cell / 4, home / 4);
            for (int later = cell; later < 16; later++) inversions[axis] += homes[axis][later] < home;
        }
        state[axis] = state_of(code);
    }
    if ((inversions[0] + gap / 4) % 2 == 0) return puts("IMPOSSIBLE"), 0;
    int bound = estimate(state[0], inversions[0]) + estimate(state[1], inversions[1]);
    while (!search(0, bound, gap, -1, state, inversions)) bound += 2;
    printf("%d\n%s\n", bound, moves);
}
