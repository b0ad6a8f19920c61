#include <stdio.h>

int main(void) {
    freopen("MAX.INP", "r", stdin);
    freopen("MAX.OUT", "w", stdout);
    int n, x, best = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        if (x > best) best = x;
    }
    printf("%d\n", best);
    return 0;
}
