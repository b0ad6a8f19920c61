// The textbook recursion. endl flushes after every line, which the time limit allows for.
#include <iostream>

void move(int disks, int from, int to, int spare) {
    if (disks == 0) return;
    move(disks - 1, from, spare, to);
    std::cout << from << " " << to << std::endl;
    move(disks - 1, spare, to, from);
}

int main() {
    int n;
    std::cin >> n;
    move(n, 1, 3, 2);
}
