/* Takes all lamps to start dark. */
#include <stdio.h>

static char lamp[1000002];

int main(void) {
    int n, m, count = 0;
    scanf("%d %d %s", &n, &m, lamp + 1);
    for (int i = 1; i <= n; i++) lamp[i] = '0';
    for (int k = 1; k <= m && k <= n; k++)
        for (int i = k; i <= n; i += k) lamp[i] ^= 1;
    for (int i = 1; i <= n; i++) count += lamp[i] == '1';
    printf("%d\n", count);
    for (int i = 1; i <= n; i++)
        if (lamp[i] == '1') printf("%d ", i);
    return 0;
}
