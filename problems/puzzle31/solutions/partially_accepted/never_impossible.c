/* Prints its moves even if the last two cubes stay swapped. */
#include "../../../common/two_at_a_time.h"

int main(void) {
    read_board(2);
    solve();
    print_answer(1);
    return 0;
}
