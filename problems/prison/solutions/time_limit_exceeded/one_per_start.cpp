// Keeps the best press for each start in linear time, but still compares those number by number.
#include <iostream>
#include <vector>

int n;
std::vector<int> twice;

int left_by(int press, int place) {
    int start = twice[press], gap = press - start + (press < start ? n : 0);
    return twice[start + place + (place >= gap)];
}

bool less(int p, int q) {
    for (int place = 0; place < n - 1; place++)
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
    // Among equal numbers, drop the first that a smaller one follows, or else the last.
    std::vector<int> chosen(n, -1), next_other(2 * n, 2 * n);
    for (int i = 2 * n - 2; i >= 0; i--) next_other[i] = twice[i + 1] != twice[i] ? i + 1 : next_other[i + 1];
    std::vector<bool> settled(n);
    for (int i = 0; i < 2 * n; i++) {
        int start = twice[i];
        if (i < start || i >= start + n || settled[start]) continue;
        chosen[start] = i % n;
        settled[start] = next_other[i] < start + n && twice[next_other[i]] < start;
    }
    int best = -1;
    for (int press : chosen)
        if (press >= 0 && (best < 0 || less(press, best))) best = press;
    std::cout << best + 1 << '\n';
}
