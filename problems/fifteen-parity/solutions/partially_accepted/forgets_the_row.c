/* Answers YES or NO from the inversions in reading order alone, which fails with the gap in row 1 or 3. */
#include <stdio.h>

static int inversions(const int *cell) {
    int count = 0;
    for (int i = 0; i < 16; i++)
        for (int j = i + 1; j < 16; j++) count += cell[j] && cell[i] > cell[j];
    return count;
}

int main(void) {
    int cell[16], snake[16];
    for (int i = 0; i < 16; i++) {
        scanf("%d", &cell[i]);
        snake[i / 4 % 2 ? i ^ 3 : i] = cell[i];
    }
    printf("%d %s\n", inversions(snake), inversions(cell) % 2 ? "NO" : "YES");
    return 0;
}
