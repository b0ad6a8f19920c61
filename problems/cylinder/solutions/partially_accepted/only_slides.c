/* Plays the plain game of fifteen. */
#include "../../../common/two_at_a_time.h"

int main(void) {
    read_board(1);
    print_answer(solve());
    return 0;
}
