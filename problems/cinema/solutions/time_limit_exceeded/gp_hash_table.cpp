// Counts in a gp_hash_table, which looks only at the low bits of a key.
#include <iostream>
#include <utility>
#include <vector>
#include <ext/pb_ds/assoc_container.hpp>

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
    __gnu_pbds::gp_hash_table<int, int> count;
    for (int language : spoken) count[language]++;
    auto speakers = [&](int language) { return count[language]; };
    std::pair best{-1, -1};
    int answer = 0;
    for (int film = 0; film < m; film++) {
        std::pair score{speakers(audio[film]), speakers(subtitles[film])};
        if (score > best) best = score, answer = film + 1;
    }
    std::cout << answer << '\n';
}
