// Tries every group for every rhyme: N * Q steps.
#include <iostream>
#include <map>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n;
    std::map<int, long long> circles;
    for (int group = 1, friends; group <= n; group++) {
        std::cin >> friends;
        circles[group] = friends + 1;
    }
    for (std::cin >> q; q--;) {
        int words, answer = -1;
        std::cin >> words;
        for (auto [group, circle] : circles)
            if ((words - 1) % circle != 0) {
                answer = group;
                break;
            }
        std::cout << answer << '\n';
    }
}
