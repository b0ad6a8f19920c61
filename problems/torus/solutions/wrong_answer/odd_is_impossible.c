/* Takes every odd permutation to be unsolvable, which is true only for odd n. */
#include "../corners.h"

int main(void) {
    read_board();
    if (sort()) print_moves(1);
    else puts("IMPOSSIBLE");
    return 0;
}
