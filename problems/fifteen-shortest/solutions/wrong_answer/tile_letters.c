/* A weighted search whose letters say where the tile goes, not the gap. */
#include "../manhattan.h"

int main(void) {
    int solved = solve(3, 999);
    for (char *move = moves; *move; move++) *move = "DURL"[strcspn("UDLR", (char[]){*move, 0})];
    print(solved);
}
