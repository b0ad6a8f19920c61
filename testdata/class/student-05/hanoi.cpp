// Legal but longer: the largest disk stops at peg 2 on its way.
#include <cstdio>

void hanoi(int n, int from, int to) {
    if (n == 0) return;
    hanoi(n - 1, from, 6 - from - to);
    printf("%d %d\n", from, to);
    hanoi(n - 1, 6 - from - to, to);
}

int main() {
    int n;
    scanf("%d", &n);
    hanoi(n - 1, 1, 3);
    puts("1 2");
    hanoi(n - 1, 3, 1);
    puts("2 3");
    hanoi(n - 1, 1, 3);
}
