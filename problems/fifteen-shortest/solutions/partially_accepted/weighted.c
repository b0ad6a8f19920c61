/* Triples the estimate. That is quick, but the solutions are no longer the shortest. */
#include "../manhattan.h"

int main(void) { print(solve(3, 999)); }
