/* Prints its own numbers of the rows and columns, which start at 0. */
#include "../corners.h"

int main(void) {
    read_board();
    if (!is_even()) shift('R', 0, 1);
    if (sort()) print_moves(0);
    else puts("IMPOSSIBLE");
    return 0;
}
