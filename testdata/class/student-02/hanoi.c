/* Right. The pegs of each move come from the bits of its number. */
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    int peg[3] = {1, n % 2 ? 2 : 3, n % 2 ? 3 : 2};
    for (int k = 1; k < 1 << n; k++) printf("%d %d\n", peg[(k & (k - 1)) % 3], peg[((k | (k - 1)) + 1) % 3]);
    return 0;
}
