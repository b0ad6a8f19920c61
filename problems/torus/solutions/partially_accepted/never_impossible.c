/* Trusts one shift to mend the parity, which it does only for even n. */
#include "../corners.h"

int main(void) {
    read_board();
    if (!is_even()) shift('R', 0, 1);
    sort();
    print_moves(1);
    return 0;
}
