/* Right, but the estimate is too weak for the far boards. */
#include "../manhattan.h"

int main(void) { print(solve(1, 80)); }
