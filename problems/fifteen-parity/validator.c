/* What input.spec cannot say: with the argument `gap-last`, the gap must be in the last cell. */
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments) {
    int last = 0;
    while (scanf("%d", &last) == 1) continue;
    if (count > 1 && strcmp(arguments[1], "gap-last") == 0 && last != 0) {
        puts("the gap is not in the last cell");
        return 43;
    }
    return 42;
}
