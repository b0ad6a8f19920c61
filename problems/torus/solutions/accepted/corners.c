/* Tries to mend an odd permutation with one shift, and sorts by cycles through the last cell. */
#include "../corners.h"

int main(void) {
    read_board();
    if (!is_even()) shift('R', 0, 1);
    if (sort()) print_moves(1);
    else puts("IMPOSSIBLE");
    return 0;
}
