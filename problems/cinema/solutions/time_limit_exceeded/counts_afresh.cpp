// Counts the speakers again for each film: n * m steps.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

std::vector<int> read(int count) {
    std::vector<int> values(count);
    for (int& value : values) std::cin >> value;
    return values;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, m;
    std::cin >> n;
    auto spoken = read(n);
    std::cin >> m;
    auto audio = read(m), subtitles = read(m);
    auto speakers = [&](int language) { return int(std::count(spoken.begin(), spoken.end(), language)); };
    std::pair best{-1, -1};
    int answer = 0;
    for (int film = 0; film < m; film++) {
        std::pair score{speakers(audio[film]), speakers(subtitles[film])};
        if (score > best) best = score, answer = film + 1;
    }
    std::cout << answer << '\n';
}
