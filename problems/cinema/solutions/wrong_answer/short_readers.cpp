// Keeps the count of readers in 16 bits.
#include <algorithm>
#include <iostream>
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
    std::sort(spoken.begin(), spoken.end());
    auto speakers = [&](int language) {
        auto [from, to] = std::equal_range(spoken.begin(), spoken.end(), language);
        return int(to - from);
    };
    std::pair<int, unsigned short> best(-1, 0);
    int answer = 0;
    for (int film = 0; film < m; film++) {
        std::pair<int, unsigned short> score(speakers(audio[film]), speakers(subtitles[film]));
        if (score > best) best = score, answer = film + 1;
    }
    std::cout << answer << '\n';
}
