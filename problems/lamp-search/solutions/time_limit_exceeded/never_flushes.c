// Its questions stay in its buffer, so both sides wait.
#include <stdio.h>

int main(void) {
    int low = 1, high, lit;
    scanf("%d", &high);
    while (low < high) {
        int middle = low + (high - low) / 2;
        printf("? %d\n", middle);
        scanf("%d", &lit);
        if (lit) low = middle + 1; else high = middle;
    }
    printf("! %d\n", low);
}
