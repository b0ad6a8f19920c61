// Right, with a stack in place of the recursion.
#include <cstdio>

struct Task {
    int n, from, to;
} todo[100];

int main() {
    int n, top = 0;
    scanf("%d", &n);
    todo[top++] = {n, 1, 3};
    while (top > 0) {
        Task t = todo[--top];
        if (t.n == 1) {
            printf("%d %d\n", t.from, t.to);
            continue;
        }
        int spare = 6 - t.from - t.to;
        todo[top++] = {t.n - 1, spare, t.to};
        todo[top++] = {1, t.from, t.to};
        todo[top++] = {t.n - 1, t.from, spare};
    }
}
