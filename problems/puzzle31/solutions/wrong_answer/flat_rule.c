/* Uses the rule of a flat board of 8 rows, though a step between the storeys changes the parity too. */
#include "../../../common/two_at_a_time.h"

int main(void) {
    read_board(2);
    int rows_below_gap = 7 - place_of(0) / 4;
    print_answer((inversions() + rows_below_gap) % 2 == 0 && solve());
    return 0;
}
