/* The second call takes the smaller disks from the peg that they have left. */
#include <stdio.h>

static void move(int disks, int from, int to, int spare) {
    if (disks == 0) return;
    move(disks - 1, from, spare, to);
    printf("%d %d\n", from, to);
    move(disks - 1, from, to, spare);
}

int main(void) {
    int n;
    scanf("%d", &n);
    move(n, 1, 3, 2);
    return 0;
}
