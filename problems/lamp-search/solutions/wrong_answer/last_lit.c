// Names the last lamp that is lit, not the first that is dark.
#include <stdio.h>

int main(void) {
    int low = 1, high, lit;
    scanf("%d", &high);
    while (low < high) {
        int middle = low + (high - low + 1) / 2;
        printf("? %d\n", middle);
        fflush(stdout);
        scanf("%d", &lit);
        if (lit) low = middle; else high = middle - 1;
    }
    printf("! %d\n", low);
}
