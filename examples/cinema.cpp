// Cinema, with a mistake for olymp to find.
#include <cstdio>
#include <map>
#include <vector>

int main() {
    int n, m, language;
    std::map<int, int> speakers;
    scanf("%d", &n);
    while (n--) scanf("%d", &language), speakers[language]++;
    scanf("%d", &m);
    std::vector<int> audio(m);
    for (int& film : audio) scanf("%d", &film);
    std::pair<int, int> best{-1, -1};
    int answer = 0;
    for (int film = 0; film < m; film++) {
        scanf("%d", &language);
        std::pair score{speakers[audio[film]], speakers[language]};
        if (score.first > best.first) best = score, answer = film + 1;
    }
    printf("%d\n", answer);
}
