// The checker of @TITLE@: accepts every right output, and says why another is wrong.
#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>
using namespace std;

using Number = long long;
// The input's lists, in order.
using Lists = vector<vector<Number>>;

// The input is counts, each followed by this many lists of that length.
const vector<int> LISTS_PER_COUNT = @LISTS_PER_COUNT@;

enum Verdict { RIGHT, WRONG, MALFORMED, JURY_FAULT };
struct Result {
    Verdict verdict;
    string reason;
};

// How a number compares with the jury's, and why.
enum Order { BETTER, EQUAL, WORSE };
using Comparison = pair<Order, string>;

template <class Cost> Order by_cost(Cost given, Cost jury) {
    return given < jury ? BETTER : jury < given ? WORSE : EQUAL;
}

string refute_index(const string& thing, Number number, size_t count) {
    if (number >= 1 && number <= Number(count)) return "";
    return "there is no such " + thing + ": they are numbered from 1 to " + to_string(count);
}

// The problem's rules. An output has a number for each of its `questions`; `refute` says why a number is not
// even a candidate, and `weigh` compares two candidates.

@RULES@

// Whole numbers between any spaces, tabs and line ends.
class Reader {
    string text;
    size_t place = 0;

    bool at_blank() const {
        return text[place] == ' ' || text[place] == '\t' || text[place] == '\r' || text[place] == '\n';
    }

public:
    explicit Reader(FILE* file) {
        char block[1 << 16];
        while (size_t size = file ? fread(block, 1, sizeof block, file) : 0) text.append(block, size);
        if (text.compare(0, 3, "\xef\xbb\xbf") == 0) place = 3;
    }

    bool at_end() {
        while (at_blank()) place++;
        return place == text.size();
    }

    // A number too long to hold becomes one that is beyond every limit.
    bool read(Number& number) {
        if (at_end()) return false;
        bool is_negative = text[place] == '-';
        size_t start = place += is_negative;
        for (number = 0; text[place] >= '0' && text[place] <= '9'; place++)
            number = min(number * 10 + (text[place] - '0'), 100000000000000000LL);
        if (is_negative) number = -number;
        return place > start && (place == text.size() || at_blank());
    }

    // What is amiss, if the next `count` numbers are not there.
    string read_list(size_t count, vector<Number>& list) {
        for (Number number; list.size() < count; list.push_back(number))
            if (!read(number))
                return "number " + to_string(list.size() + 1) + " of " + to_string(count) + " is missing or malformed";
        return "";
    }

    string read_to_end(size_t count, vector<Number>& list) {
        string fault = read_list(count, list);
        return fault.empty() && !at_end() ? "there is more after number " + to_string(count) + ", the last" : fault;
    }
};

bool read_input(Reader input, Lists& lists) {
    for (int list_count : LISTS_PER_COUNT) {
        Number count;
        if (!input.read(count) || count < 1) return false;
        for (int list = 0; list < list_count; list++) {
            lists.emplace_back();
            if (!input.read_list(count, lists.back()).empty()) return false;
        }
    }
    return input.at_end();
}

Result check(FILE* input, FILE* output, FILE* answer) {
    Lists lists;
    if (!read_input(Reader(input), lists)) return {JURY_FAULT, "the input cannot be read"};
    vector<Number> given, jury;
    string fault = Reader(answer).read_to_end(questions(lists), jury);
    for (size_t question = 0; question < jury.size() && fault.empty(); question++)
        fault = refute(lists, question, jury[question]);
    if (!fault.empty()) return {JURY_FAULT, "the jury's answer: " + fault};
    fault = Reader(output).read_to_end(jury.size(), given);
    if (!fault.empty()) return {MALFORMED, fault};
    for (size_t question = 0; question < jury.size(); question++) {
        if (given[question] == jury[question]) continue;
        fault = refute(lists, question, given[question]);
        if (!fault.empty()) return {WRONG, fault};
        Comparison weighed = weigh(lists, question, given[question], jury[question]);
        if (weighed.first == WORSE) return {WRONG, weighed.second};
        if (weighed.first == BETTER) return {JURY_FAULT, "the output is better than the jury's answer: " + weighed.second};
    }
    return {RIGHT, ""};
}

@MAIN@
