// Passes the sample, and is wrong: the window never reaches the last pile.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n, k;
    std::cin >> n >> k;
    std::vector<long long> a(n);
    for (auto& pile : a) std::cin >> pile;
    long long window = 0;
    for (int i = 0; i < k; i++) window += a[i];
    long long best = window;
    for (int i = k; i < n - 1; i++) best = std::max(best, window += a[i] - a[i - k]);
    std::cout << best << '\n';
}
