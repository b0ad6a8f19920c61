/* Partly right: tries all lists of up to ten moves, and calls every other board impossible. */
#include <stdio.h>

int a[16], dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
char path[11];

int go(int k, int r, int c) {
    int i = 0;
    while (i < 15 && a[i] == i + 1) i++;
    if (i == 15) return printf("%d\n%.*s\n", k, k, path);
    for (int d = 0; d < 4 && k < 10; d++) {
        int y = r + dr[d], x = c + dc[d];
        if (y < 0 || y > 3 || x < 0 || x > 3) continue;
        path[k] = "UDLR"[d];
        a[r * 4 + c] = a[y * 4 + x], a[y * 4 + x] = 0;
        if (go(k + 1, y, x)) return 1;
        a[y * 4 + x] = a[r * 4 + c], a[r * 4 + c] = 0;
    }
    return 0;
}

int main(void) {
    int gap = 0;
    for (int i = 0; i < 16; i++)
        if (scanf("%d", &a[i]) == 1 && a[i] == 0) gap = i;
    if (!go(0, gap / 4, gap % 4)) puts("IMPOSSIBLE");
}
