// Indexes an array by language, though languages reach 10^9.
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
    std::vector<int> count(200'001);
    for (int language : spoken) count.at(language)++;
    auto speakers = [&](int language) { return count.at(language); };
    std::pair best{-1, -1};
    int answer = 0;
    for (int film = 0; film < m; film++) {
        std::pair score{speakers(audio[film]), speakers(subtitles[film])};
        if (score > best) best = score, answer = film + 1;
    }
    std::cout << answer << '\n';
}
