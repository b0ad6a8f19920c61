/* Sorts without any search. Shifting a row and a column and then shifting both back cycles three tiles: the one
   where they cross, any other of the row, and any other of the column. */
#include <stdio.h>

/* Tiles, rows and columns count from 0. */
static int n, board[400], move_count;
static struct { char letter; int line; } moves[1000000];

static void read_board(void) {
    scanf("%d", &n);
    for (int cell = 0; cell < n * n; cell++) {
        scanf("%d", &board[cell]);
        board[cell]--;
    }
}

static int is_even(void) {
    int inversions = 0;
    for (int late = 0; late < n * n; late++)
        for (int early = 0; early < late; early++) inversions += board[early] > board[late];
    return inversions % 2 == 0;
}

/* Shifts a row by 'R' or a column by 'D'. A negative distance goes the long way round. */
static void shift(char letter, int line, int distance) {
    int *first = board + (letter == 'R' ? line * n : line), stride = letter == 'R' ? 1 : n;
    for (int left = (distance + n) % n; left > 0; left--) {
        int last = first[(n - 1) * stride];
        for (int i = n - 1; i > 0; i--) first[i * stride] = first[(i - 1) * stride];
        *first = last;
        moves[move_count].letter = letter;
        moves[move_count++].line = line;
    }
}

static int place_of(int tile) {
    int cell = 0;
    while (board[cell] != tile) cell++;
    return cell;
}

/* Cycles last cell -> first -> second. Shifts that spare the last cell bring one tile into the last column and
   the other into the last row, and are undone afterwards. */
static void cycle(int first, int second) {
    int last = n - 1, first_tile = board[first], second_tile = board[second];
    int column = first % n, out_of_last_row = first / n == last;
    shift('D', column, out_of_last_row);
    int row = place_of(first_tile) / n;
    shift('R', row, last - column);

    int second_row = place_of(second_tile) / n, out_of_last_column = place_of(second_tile) % n == last;
    shift('R', second_row, out_of_last_column);
    int second_column = place_of(second_tile) % n;
    shift('D', second_column, last - second_row);

    shift('R', last, last - second_column);
    shift('D', last, last - row);
    shift('R', last, second_column - last);
    shift('D', last, row - last);

    shift('D', second_column, second_row - last);
    shift('R', second_row, -out_of_last_column);
    shift('R', row, column - last);
    shift('D', column, -out_of_last_row);
}

/* Whether the last two tiles came out in order too. */
static int sort(void) {
    int corner = n * n - 1;
    for (int cell = 0; cell < corner - 1; cell++) {
        int source = place_of(cell);
        if (source == corner) cycle(cell, cell + 1);
        else if (source != cell) cycle(source, cell);
    }
    return board[corner] == corner;
}

static void print_moves(int first_line) {
    printf("%d\n", move_count);
    for (int i = 0; i < move_count; i++) printf("%c %d\n", moves[i].letter, moves[i].line + first_line);
}
