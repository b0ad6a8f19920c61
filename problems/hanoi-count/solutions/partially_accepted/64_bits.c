/* An unsigned 64-bit integer holds the answer up to n = 64, and no further. */
#include <stdio.h>

int main(void) {
    int n;
    unsigned long long moves = 0;
    scanf("%d", &n);
    while (n--) moves = 2 * moves + 1;
    printf("%llu\n", moves);
    return 0;
}
