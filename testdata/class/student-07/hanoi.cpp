// Makes an illegal move: the first call does not swap the pegs, so a disk lands on a smaller one.
#include <cstdio>

void hanoi(int n, int a, int b, int c) {
    if (n == 0) return;
    hanoi(n - 1, a, b, c);
    printf("%d %d\n", a, c);
    hanoi(n - 1, b, a, c);
}

int main() {
    int n;
    scanf("%d", &n);
    hanoi(n, 1, 2, 3);
}
