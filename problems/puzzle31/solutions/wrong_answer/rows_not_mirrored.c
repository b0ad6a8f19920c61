/* Takes F to exchange the storeys and nothing more. */
#include "../../../common/two_at_a_time.h"

int main(void) {
    read_board(2);
    if (place_of(0) < 16) {
        int before[32];
        memcpy(before, board, sizeof before);
        for (int cell = 0; cell < 32; cell++) board[cell] = before[(cell + 16) % 32];
        moves[move_count++] = 'F';
    }
    print_answer(solve());
    return 0;
}
