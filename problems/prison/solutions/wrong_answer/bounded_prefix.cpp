// Compares only the first 500 numbers.
#include <algorithm>
#include <iostream>
#include <vector>

int n;
std::vector<int> twice;

int left_by(int press, int place) {
    int start = twice[press], gap = press - start + (press < start ? n : 0);
    return twice[start + place + (place >= gap)];
}

bool less(int p, int q) {
    for (int place = 0; place < std::min(n - 1, 500); place++)
        if (left_by(p, place) != left_by(q, place)) return left_by(p, place) < left_by(q, place);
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
    int best = 0;
    for (int press = 1; press < n; press++)
        if (less(press, best)) best = press;
    std::cout << best + 1 << '\n';
}
