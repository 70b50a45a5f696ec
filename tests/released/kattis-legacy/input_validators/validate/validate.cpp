// The input validator of Difficult Choice: strict about limits and layout.
// Usage: validate [--subtask N] < INPUT
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
using namespace std;

const int LEGAL = 42, ILLEGAL = 43;
const long long MIN_VALUE = 1, BELOW_COUNT = -1;

// A count on a line of its own, and then lists of that length.
struct Section {
    const char* count;
    vector<const char*> lists;
    char separator;
    bool lists_differ;
};
const vector<Section> SECTIONS = {
    {"N", {"A"}, ' ', false},
    {"Q", {"B"}, '\n', false},
};

// The problem's, and then each subtask's.
struct Limits {
    long long max_value;
    vector<long long> max_counts;
};
const vector<Limits> LIMITS = {
    {10000000, {100000, 1000000}},
    {1000, {100, 100}},
    {1000000, {1000, 1000}},
    {1000000, {5000, 100000}},
    {1000000, {100000, 5000}},
    {1000000, {100000, 100000}},
    {10000000, {100000, 1000000}},
};

long long line = 1;

[[noreturn]] void refuse(const string& reason) {
    fprintf(stderr, "FAIL %s\n", reason.c_str());
    exit(ILLEGAL);
}

// `index` counts from 1, and is 0 for a count.
[[noreturn]] void refuse(const char* name, long long index, const string& reason) {
    refuse("line " + to_string(line) + ": " + name + (index ? "_" + to_string(index) : "") + " " + reason);
}

long long read_number(const char* name, long long index, long long low, long long high, char end) {
    long long value = 0;
    int digits = 0, next = getchar();
    for (; next >= '0' && next <= '9' && value <= high; next = getchar(), digits++) {
        if (digits > 0 && value == 0) refuse(name, index, "has a leading zero");
        value = value * 10 + (next - '0');
    }
    if (digits == 0 || value < low || value > high)
        refuse(name, index, "must be a whole number from " + to_string(low) + " to " + to_string(high));
    if (next != end) refuse(name, index, end == ' ' ? "must be followed by a space" : "must be followed by LF");
    return value;
}

const Limits& chosen_limits(const vector<string>& flags) {
    if (flags.empty()) return LIMITS[0];
    for (size_t subtask = 1; subtask < LIMITS.size(); subtask++)
        if (flags.size() == 2 && flags[0] == "--subtask" && flags[1] == to_string(subtask)) return LIMITS[subtask];
    refuse("the only flag is --subtask N, and there are " + to_string(LIMITS.size() - 1) + " subtasks");
}

int main(int argc, char** argv) {
    const Limits& limits = chosen_limits(vector<string>(argv + 1, argv + argc));
    for (size_t place = 0; place < SECTIONS.size(); place++) {
        const Section& section = SECTIONS[place];
        long long count = read_number(section.count, 0, 1, limits.max_counts[place], '\n');
        long long max_value = limits.max_value == BELOW_COUNT ? count - 1 : limits.max_value;
        vector<long long> previous_list(count, -1);
        line++;
        for (const char* list : section.lists) {
            for (long long index = 1; index <= count; index++) {
                char end = index == count ? '\n' : section.separator;
                long long value = read_number(list, index, MIN_VALUE, max_value, end);
                if (section.lists_differ && value == previous_list[index - 1])
                    refuse(list, index, string("must differ from ") + section.lists[0] + "_" + to_string(index));
                previous_list[index - 1] = value;
                line += end == '\n';
            }
        }
    }
    if (getchar() != EOF) refuse("line " + to_string(line) + ": expected the end of the input");
    return LEGAL;
}
