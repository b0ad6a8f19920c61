/* Calls a board impossible when 30 moves do not solve it. */
#include "../manhattan.h"

int main(void) { print(solve(1, 30)); }
