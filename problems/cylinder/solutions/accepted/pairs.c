/* Shifts a row without the gap if the parity is wrong, then brings the tiles home two at a time. */
#include "../shift.h"

int main(void) {
    read_board(1);
    if (!sliding_suffices()) shift(place_of(0) < 4 ? 1 : 0, 1);
    print_answer(solve());
    return 0;
}
