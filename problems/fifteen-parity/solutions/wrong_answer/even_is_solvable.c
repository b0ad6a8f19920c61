/* Takes an even count to mean YES, as if the goal had no inversion along the snake. */
#include <stdio.h>

int main(void) {
    int snake[16], count = 0;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++) scanf("%d", &snake[4 * row + (row % 2 ? 3 - column : column)]);
    for (int i = 0; i < 16; i++)
        for (int j = i + 1; j < 16; j++) count += snake[j] && snake[i] > snake[j];
    printf("%d %s\n", count, count % 2 ? "NO" : "YES");
    return 0;
}
