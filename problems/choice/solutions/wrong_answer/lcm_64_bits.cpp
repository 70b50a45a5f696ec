// Searches the LCMs of all prefixes and never caps them, so they overflow even 64 bits.
#include <cstdint>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n;
    std::vector<uint64_t> lcm(n + 1, 1);
    for (int group = 1, friends; group <= n; group++) {
        std::cin >> friends;
        uint64_t circle = friends + 1;
        lcm[group] = lcm[group - 1] / std::gcd(lcm[group - 1], circle) * circle;
    }
    for (std::cin >> q; q--;) {
        int words, bad = 0, good = n + 1;
        std::cin >> words;
        while (good - bad > 1) {
            int middle = (bad + good) / 2;
            ((words - 1) % lcm[middle] == 0 ? bad : good) = middle;
        }
        std::cout << (good > n ? -1 : good) << '\n';
    }
}
