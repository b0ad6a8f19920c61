// A mistake that the tests must catch: the sum does not fit an int.
#include <iostream>

int main() {
    int n, a, sum = 0;
    std::cin >> n;
    while (n-- && std::cin >> a) sum += a;
    std::cout << sum << '\n';
}
