/* Shifts the first row even if the gap is in it, which leaves the parity as it was. */
#include "../shift.h"

int main(void) {
    read_board(1);
    if (!sliding_suffices()) shift(0, 1);
    print_answer(solve());
    return 0;
}
