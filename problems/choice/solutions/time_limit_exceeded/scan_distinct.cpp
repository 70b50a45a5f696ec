// Tries the first group of each size and sets B = 1 apart, but B - 1 can have 448 divisors.
#include <iostream>
#include <map>
#include <set>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n;
    std::map<int, long long> circles;
    std::set<int> seen;
    for (int group = 1, friends; group <= n; group++) {
        std::cin >> friends;
        if (seen.insert(friends).second) circles[group] = friends + 1;
    }
    for (std::cin >> q; q--;) {
        int words, answer = -1;
        std::cin >> words;
        if (words == 1) {
            std::cout << "-1\n";
            continue;
        }
        for (auto [group, circle] : circles)
            if ((words - 1) % circle != 0) {
                answer = group;
                break;
            }
        std::cout << answer << '\n';
    }
}
