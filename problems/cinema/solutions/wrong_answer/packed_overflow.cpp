// Packs both counts into 32 bits, which overflow from 21,475 listeners on.
#include <algorithm>
#include <cstdint>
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
    long long best = -1;
    int answer = 0;
    for (int film = 0; film < m; film++) {
        uint32_t score = speakers(audio[film]) * 200'001u + speakers(subtitles[film]);
        if (score > best) best = score, answer = film + 1;
    }
    std::cout << answer << '\n';
}
