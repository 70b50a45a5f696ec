// Leaves the organiser out of the circle.
#include <iostream>
#include <numeric>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n;
    std::vector<std::pair<int, int>> kept;
    long long lcm = 1;
    for (int group = 1, friends; group <= n; group++) {
        std::cin >> friends;
        int circle = friends;
        if (lcm <= 10'000'000 && lcm % circle != 0) {
            lcm = std::lcm(lcm, circle);
            kept.push_back({group, circle});
        }
    }
    for (std::cin >> q; q--;) {
        int words, answer = -1;
        std::cin >> words;
        for (auto [group, circle] : kept)
            if ((words - 1) % circle != 0) {
                answer = group;
                break;
            }
        std::cout << answer << '\n';
    }
}
