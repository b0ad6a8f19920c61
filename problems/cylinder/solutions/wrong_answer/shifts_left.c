/* Takes a shift to go to the left. */
#include "../shift.h"

int main(void) {
    read_board(1);
    if (!sliding_suffices()) shift(place_of(0) < 4 ? 1 : 0, 3);
    print_answer(solve());
    return 0;
}
