/* Sends the smallest disk round 1, 2, 3 whatever n is, so an odd tower ends on peg 2. */
#include <stdio.h>

int main(void) {
    int n, peg[20] = {0};
    scanf("%d", &n);
    for (int k = 1; k < 1 << n; k++) {
        int disk = __builtin_ctz(k), from = peg[disk];
        peg[disk] = (from + 1 + disk % 2) % 3;
        printf("%d %d\n", from + 1, peg[disk] + 1);
    }
    return 0;
}
