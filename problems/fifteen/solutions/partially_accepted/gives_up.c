/* Calls a board impossible when ten moves do not solve it. */
#include <string.h>

#include "../near.h"

int main(void) {
    read_board();
    if (search(0, gap, -1)) printf("%zu\n%s\n", strlen(moves), moves);
    else puts("IMPOSSIBLE");
}
