/* Right. */
#include <stdio.h>

void move(int n, char from, char to, char spare) {
    if (n > 1) move(n - 1, from, spare, to);
    printf("%c %c\n", from, to);
    if (n > 1) move(n - 1, spare, to, from);
}

int main(void) {
    int n;
    scanf("%d", &n);
    move(n, '1', '3', '2');
    return 0;
}
