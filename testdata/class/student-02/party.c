/* Right. */
#include <stdio.h>
#include <string.h>

static char known[100001], states[16][100001];

int main(void) {
    FILE *in = fopen("PARTY.IN", "r"), *out = fopen("PARTY.OUT", "w");
    int n, c, x, count = 0;
    fscanf(in, "%d %d", &n, &c);
    while (fscanf(in, "%d", &x) == 1 && x != -1) known[x] |= 1;
    while (fscanf(in, "%d", &x) == 1 && x != -1) known[x] |= 2;
    for (int mask = 0; mask < 16; mask++) {
        int used = __builtin_popcount(mask), fits = used <= c && (c - used) % 2 == 0;
        for (int i = 1; i <= n; i++) {
            int dark = __builtin_parity(mask & (1 | (i % 2 ? 2 : 4) | (i % 3 == 1 ? 8 : 0)));
            states[count][i - 1] = dark ? '0' : '1';
            if (known[i] & (dark ? 1 : 2)) fits = 0;
        }
        for (int k = 0; k < count; k++) fits = fits && strcmp(states[k], states[count]);
        count += fits;
    }
    for (int k = 0; k < count; k++) fprintf(out, "%s\n", states[k]);
    return 0;
}
