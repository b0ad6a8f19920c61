#include <iostream>

int main() {
    long long n, a, sum = 0;
    std::cin >> n;
    while (n-- && std::cin >> a) sum += a;
    std::cout << sum << '\n';
}
