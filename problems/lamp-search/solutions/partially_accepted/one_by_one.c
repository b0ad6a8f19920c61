// Walks along the string, which takes too many questions on a long one.
#include <stdio.h>

int main(void) {
    int lamps, lamp = 1, lit;
    scanf("%d", &lamps);
    for (; lamp < lamps; lamp++) {
        printf("? %d\n", lamp);
        fflush(stdout);
        if (scanf("%d", &lit) != 1 || !lit) break;
    }
    printf("! %d\n", lamp);
}
