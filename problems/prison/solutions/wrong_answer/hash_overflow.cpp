// Lets the hashes wrap modulo 2^64, where a Thue-Morse block collides with its complement.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

const uint64_t BASE = 1'000'000'007'000'003;
int n;
std::vector<int> twice;
std::vector<uint64_t> prefix{0}, power{1};

bool equal(int x, int y, int length) {
    return (prefix[x] - prefix[y]) * power[length] == prefix[x + length] - prefix[y + length];
}

int common(int x, int y, int most) {
    if (x == y) return most;
    if (twice[x] != twice[y]) return 0;
    int low = 0, high = most;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (equal(x, y, middle)) low = middle;
        else high = middle - 1;
    }
    return low;
}

int start(int press) { return twice[press]; }
int gap(int press) { return (press - start(press) + n) % n; }

// The two gaps cut the sequences into three parts, each a plain stretch of the doubled disk.
bool less(int p, int q) {
    int cuts[] = {0, std::min(gap(p), gap(q)), std::max(gap(p), gap(q)), n - 1};
    for (int part = 0; part < 3; part++) {
        int from = cuts[part], length = cuts[part + 1] - from;
        int x = start(p) + from + (from >= gap(p)), y = start(q) + from + (from >= gap(q));
        int same = common(x, y, length);
        if (same < length) return twice[x + same] < twice[y + same];
    }
    return false;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::cin >> n;
    twice.resize(2 * n);
    for (int i = 0; i < n; i++) {
        std::cin >> twice[i];
        twice[n + i] = twice[i];
    }
    for (int number : twice) {
        prefix.push_back(prefix.back() * BASE + number + 1);
        power.push_back(power.back() * BASE);
    }
    int best = 0;
    for (int press = 1; press < n; press++)
        if (less(press, best)) best = press;
    std::cout << best + 1 << '\n';
}
