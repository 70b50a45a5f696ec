// Sorts with the school quicksort, whose pivot is the middle element.
#include <algorithm>
#include <iostream>
#include <vector>

std::vector<int> read(int count) {
    std::vector<int> values(count);
    for (int& value : values) std::cin >> value;
    return values;
}

void quicksort(std::vector<int>& values, int from, int to) {
    int left = from, right = to, pivot = values[(from + to) / 2];
    while (left <= right) {
        while (values[left] < pivot) left++;
        while (values[right] > pivot) right--;
        if (left <= right) std::swap(values[left++], values[right--]);
    }
    if (from < right) quicksort(values, from, right);
    if (left < to) quicksort(values, left, to);
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, m;
    std::cin >> n;
    auto spoken = read(n);
    std::cin >> m;
    auto audio = read(m), subtitles = read(m);
    quicksort(spoken, 0, n - 1);
    auto speakers = [&](int language) {
        auto [from, to] = std::equal_range(spoken.begin(), spoken.end(), language);
        return int(to - from);
    };
    std::pair<int, int> best(-1, 0);
    int answer = 0;
    for (int film = 0; film < m; film++) {
        std::pair<int, int> score(speakers(audio[film]), speakers(subtitles[film]));
        if (score > best) best = score, answer = film + 1;
    }
    std::cout << answer << '\n';
}
