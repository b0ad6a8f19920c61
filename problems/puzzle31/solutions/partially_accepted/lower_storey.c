/* Plays the game of fifteen in the lower storey, and gives up unless the upper one is in place. */
#include "../../../common/two_at_a_time.h"

int main(void) {
    int upper_in_place = 1;
    read_board(2);
    for (int cell = 0; cell < 16; cell++) upper_in_place &= board[cell] == cell + 1;
    print_answer(upper_in_place && solve());
    return 0;
}
