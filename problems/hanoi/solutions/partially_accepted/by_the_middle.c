/* Takes the whole tower to peg 2 and then to peg 3: legal, but twice as long. */
#include <stdio.h>

static void move(int disks, int from, int to, int spare) {
    if (disks == 0) return;
    move(disks - 1, from, spare, to);
    printf("%d %d\n", from, to);
    move(disks - 1, spare, to, from);
}

int main(void) {
    int n;
    scanf("%d", &n);
    move(n, 1, 2, 3);
    move(n, 2, 3, 1);
    return 0;
}
