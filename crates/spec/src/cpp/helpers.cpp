// refuse: ends the run, saying why.
[[noreturn]] void refuse(const string& reason) {
    fprintf(stderr, "FAIL %s\n", reason.c_str());
    exit(ILLEGAL);
}

// input: the next byte, and what was read last. An `index` counts from 1, and is 0 for a lone value.
struct {
    int next;
    long long line, index;
    bool in_line;
    const char* name;
} input = {0, 0, 0, false, ""};

// take_byte: takes the next byte.
int take_byte() {
    int taken = input.next;
    input.next = getchar();
    return taken;
}

// refuse_input: blames the line that was read last.
[[noreturn]] void refuse_input(const string& reason) {
    refuse("line " + to_string(max(input.line, 1LL)) + ": " + reason);
}

// refuse_value: blames the value that was read last.
[[noreturn]] void refuse_value(const string& reason) {
    refuse_input(input.name + (input.index ? "_" + to_string(input.index) : "") + " " + reason);
}

// start_value: takes the space that comes before every value but the first of its line.
void start_value(const char* name, Number index) {
    if (!input.in_line) input.line++;
    else if (take_byte() != ' ') refuse_value("must be followed by a space");
    input.in_line = true;
    input.name = name;
    input.index = index;
}

// end_line: takes the LF that ends every line.
void end_line() {
    if (!input.in_line) start_value("an empty list", 0);
    if (take_byte() != '\n') refuse_value("must be followed by LF");
    input.in_line = false;
}

// read_digits: appends digits to `value`, and counts them. It stops short of an overflow.
int read_digits(long long& value) {
    int count = 0;
    for (; input.next >= '0' && input.next <= '9'; count++) {
        if (value > (LLONG_MAX - (input.next - '0')) / 10) refuse_value("has too many digits");
        value = value * 10 + (take_byte() - '0');
        if (count > 18) refuse_value("has too many digits");
    }
    return count;
}

// read_number: a decimal, and its bounds, are scaled by 10 to the power `decimals`.
void read_number(Number& result, const char* name, Number index, long long low, long long high, int decimals = 0,
                 int least_decimals = 0) {
    start_value(name, index);
    bool negative = input.next == '-';
    if (negative) take_byte();
    bool starts_with_zero = input.next == '0';
    long long value = 0;
    int digits = read_digits(value), fraction = 0;
    if (starts_with_zero && digits > 1) refuse_value("has a leading zero");
    bool has_point = decimals > 0 && input.next == '.';
    if (has_point) {
        take_byte();
        fraction = read_digits(value);
    }
    if ((has_point && fraction == 0) || fraction < least_decimals || fraction > decimals)
        refuse_value((least_decimals ? "must have " : "must have 1 to ") + to_string(decimals) + " digits after its point");
    for (; fraction < decimals; fraction++) {
        if (value > LLONG_MAX / 10) refuse_value("has too many digits");
        value *= 10;
    }
    if (negative && value == 0 && digits > 0) refuse_value("has a minus sign before zero");
    result = negative ? -value : value;
    if (digits > 0 && low <= result && result <= high) return;
    string scale = decimals > 0 ? "e-" + to_string(decimals) : "", kind = decimals > 0 ? "" : "whole ";
    refuse_value("must be a " + kind + "number from " + to_string(low) + scale + " to " + to_string(high) + scale);
}

// read_word: one or more visible ASCII characters.
void read_word(string& word, const char* name, Number index) {
    start_value(name, index);
    for (word.clear(); input.next > ' ' && input.next <= '~';) word += char(take_byte());
    if (word.empty()) refuse_value("must be a word");
}

// read_text: the rest of the line.
void read_text(string& text, const char* name, Number index) {
    start_value(name, index);
    for (text.clear(); input.next >= ' ' && input.next <= '~';) text += char(take_byte());
}

// read_literal: exactly this word.
void read_literal(const char* literal) {
    string word;
    read_word(word, literal, 0);
    if (word != literal) refuse_value("is missing");
}

// read_tag: the first word of a line, which tells what kind of line it is.
string read_tag() {
    string tag;
    read_word(tag, "the first value", 0);
    return tag;
}

// check_value: a condition on the value that was read last.
void check_value(bool holds, const char* condition) {
    if (!holds) refuse_value(string("breaks `") + condition + "`");
}

// check_input: a condition on all that has been read.
void check_input(bool holds, const char* condition) {
    if (!holds) refuse_input(string("`") + condition + "` does not hold");
}

// as_count: a length, or a number of rows.
Number as_count(Number count) {
    if (count < 0) refuse_input("a count is negative");
    return count;
}

// size_of: of a word or a list.
template <class Values> Number size_of(const Values& values) {
    return values.size();
}

// element_at: counts from 1.
template <class Value> const Value& element_at(const vector<Value>& values, Number place) {
    if (place < 1 || place > size_of(values)) refuse_input("a condition names an element that does not exist");
    return values[size_t(place - 1)];
}

// Tally: how often a value occurs in a list that only grows.
template <class Value> struct Tally {
    map<Value, Number> counts;
    size_t counted = 0;
    Number count(const vector<Value>& values, const Value& wanted) {
        while (counted < values.size()) counts[values[counted++]]++;
        return counts[wanted];
    }
};

// occurrences: of a character in a word.
Number occurrences(const string& word, const char* character) {
    return count(word.begin(), word.end(), *character);
}

// in_alphabet: whether a word has only these characters.
bool in_alphabet(const string& word, const char* alphabet) {
    return word.find_first_not_of(alphabet) == string::npos;
}

// character_at: counts from 1.
string character_at(const string& word, Number place) {
    if (place < 1 || place > size_of(word)) refuse_input("a condition names a character that does not exist");
    return word.substr(size_t(place - 1), 1);
}

// at_every_place: whether a condition holds all along a word.
template <class Test> bool at_every_place(Number first, Number last, Test holds) {
    for (Number place = first; place <= last; place++)
        if (!holds(place)) return false;
    return true;
}

// is_balanced: `brackets` has the opening and the closing character of each kind.
bool is_balanced(const string& word, const string& brackets) {
    string awaited;
    for (char character : word) {
        size_t place = brackets.find(character);
        if (place != string::npos && place % 2 == 0) awaited += brackets[place + 1];
        else if (!awaited.empty() && awaited.back() == character) awaited.pop_back();
        else return false;
    }
    return awaited.empty() && !word.empty();
}

// Piece: one of `choices`, or else a number. With a `width` of 0, the number has no leading zero.
struct Piece {
    string choices;
    long long low, high;
    size_t width;
};

// read_format: the value of each piece, or nothing if the word does not fit. The last piece separates repeated items.
vector<long long> read_format(const string& word, const vector<Piece>& pieces, bool repeats) {
    vector<long long> values;
    for (size_t at = 0;;) {
        if (values.size() == pieces.size() && !repeats) return at == word.size() ? values : vector<long long>();
        if (at == word.size()) return repeats && (values.size() + 1) % pieces.size() == 0 ? values : vector<long long>();
        const Piece& piece = pieces[values.size() % pieces.size()];
        if (!piece.choices.empty()) {
            if (piece.choices.find(word[at]) == string::npos) return {};
            values.push_back(word[at++]);
            continue;
        }
        size_t length = min(word.find_first_not_of("0123456789", at), word.size()) - at;
        if (piece.width > 0 && length >= piece.width) length = piece.width;
        else if (piece.width > 0 || length == 0 || length > 18 || (length > 1 && word[at] == '0')) return {};
        values.push_back(stoll(word.substr(at, length)));
        if (values.back() < piece.low || values.back() > piece.high) return {};
        at += length;
    }
}

// is_date: whether the values at these places are a day of the calendar.
bool is_date(const vector<long long>& values, size_t day, size_t month, size_t year) {
    if (values.empty()) return false;
    bool leaps = values[year] % 4 == 0 && (values[year] % 100 != 0 || values[year] % 400 == 0);
    const int days[] = {31, 28 + leaps, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return values[day] <= days[values[month] - 1];
}

// date_key: the year, the month and the day, which put dates in their order.
vector<long long> date_key(const vector<long long>& values, size_t day, size_t month, size_t year) {
    if (!is_date(values, day, month, year)) return {};
    return {values[year], values[month], values[day]};
}

// is_prime: the Miller-Rabin test, which these bases make exact for 64 bits.
bool is_prime(Number number) {
    __extension__ typedef unsigned __int128 Wide;
    if (number < 2) return false;
    if (number != (long long)number) refuse_input("a condition asks whether a number beyond 2^63 is prime");
    const Wide modulus = number;
    for (unsigned base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (modulus % base == 0) return modulus == base;
        Wide exponent = modulus - 1, power = 1;
        while (exponent % 2 == 0) exponent /= 2;
        for (Wide rest = exponent, square = base; rest > 0; rest /= 2, square = square * square % modulus)
            if (rest % 2 == 1) power = power * square % modulus;
        bool passes = power == 1;
        for (; exponent < modulus - 1; exponent *= 2, power = power * power % modulus) passes |= power == modulus - 1;
        if (!passes) return false;
    }
    return true;
}

// absolute: `abs` does not take every type that Number may be.
Number absolute(Number value) {
    return value < 0 ? -value : value;
}

// floor_remainder: has the sign of the divisor.
Number floor_remainder(Number left, Number right) {
    if (right == 0) refuse_input("a condition divides by zero");
    Number rest = left % right;
    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
}

// floor_quotient: rounds down.
Number floor_quotient(Number left, Number right) {
    bool rounded_up = floor_remainder(left, right) != 0 && (left < 0) != (right < 0);
    return left / right - rounded_up;
}

// common_divisor: the greatest.
Number common_divisor(Number left, Number right) {
    return right == 0 ? absolute(left) : common_divisor(right, left % right);
}

// unless_huge: results stay within 2^126.
Number unless_huge(bool overflowed, Number result) {
    const Number largest = Number(1) << 126;
    if (overflowed || result < -largest || result > largest) refuse_input("a condition gives a number beyond 2^126");
    return result;
}

// checked_sum: for operands that may be huge.
Number checked_sum(Number left, Number right) {
    bool overflowed = __builtin_add_overflow(left, right, &left);
    return unless_huge(overflowed, left);
}

// checked_difference: for operands that may be huge.
Number checked_difference(Number left, Number right) {
    return checked_sum(left, -right);
}

// checked_product: for operands that may be huge.
Number checked_product(Number left, Number right) {
    bool overflowed = __builtin_mul_overflow(left, right, &left);
    return unless_huge(overflowed, left);
}

// checked_power: past 128 only the exponent's parity matters, as any base but 0, 1 and -1 overflows.
Number checked_power(Number base, Number exponent) {
    if (exponent < 0) refuse_input("a condition has a negative exponent");
    Number result = 1;
    for (exponent = min(exponent, 128 + exponent % 2); exponent > 0; exponent--) result = checked_product(result, base);
    return result;
}

// Lazy: a total that is worked out once, when it is first needed.
class Lazy {
    function<Number()> compute;
    bool known = false;
    Number value = 0;
  public:
    explicit Lazy(function<Number()> how) : compute(how) {}
    Number operator()() {
        if (!known) value = compute();
        known = true;
        return value;
    }
};

// all_distinct: whether no two rows are equal.
template <class Row> bool all_distinct(vector<Row> rows) {
    sort(rows.begin(), rows.end());
    return adjacent_find(rows.begin(), rows.end()) == rows.end();
}

// is_numbering: whether the values are `first` and those after it, each once.
bool is_numbering(vector<Number> values, Number first) {
    sort(values.begin(), values.end());
    for (Number value : values)
        if (value != first++) return false;
    return true;
}

// has_directed_cycle: removes vertices that no edge enters. Only cycles can stop that.
bool has_directed_cycle(size_t vertices, const vector<pair<size_t, size_t>>& edges) {
    vector<vector<size_t>> targets(vertices);
    vector<size_t> entering(vertices), removed;
    for (const auto& edge : edges) {
        targets[edge.first].push_back(edge.second);
        entering[edge.second]++;
    }
    for (size_t vertex = 0; vertex < vertices; vertex++)
        if (entering[vertex] == 0) removed.push_back(vertex);
    for (size_t done = 0; done < removed.size(); done++)
        for (size_t target : targets[removed[done]])
            if (--entering[target] == 0) removed.push_back(target);
    return removed.size() < vertices;
}

// is_graph: on `vertices` vertices numbered from `first`, with these properties.
enum { SIMPLE = 1, CONNECTED = 2, DIRECTED = 4, ACYCLIC = 8 };
bool is_graph(Number vertices, Number first, const vector<pair<Number, Number>>& rows, int properties) {
    bool directed = properties & DIRECTED;
    map<Number, size_t> numbers;
    vector<pair<size_t, size_t>> edges;
    for (const auto& row : rows) {
        if (min(row.first, row.second) < first || max(row.first, row.second) - first >= vertices) return false;
        size_t from = numbers.emplace(row.first, numbers.size()).first->second;
        size_t to = numbers.emplace(row.second, numbers.size()).first->second;
        if ((properties & SIMPLE) && from == to) return false;
        if (!directed && from > to) swap(from, to);
        edges.emplace_back(from, to);
    }
    if ((properties & SIMPLE) && !all_distinct(edges)) return false;
    vector<size_t> leaders;
    while (leaders.size() < numbers.size()) leaders.push_back(leaders.size());
    auto leader = [&](size_t vertex) -> size_t {
        for (; leaders[vertex] != vertex; vertex = leaders[vertex]) leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    Number components = vertices;
    for (const auto& edge : edges) {
        size_t from = leader(edge.first), to = leader(edge.second);
        if (from == to && (properties & ACYCLIC) && !directed) return false;
        leaders[from] = to;
        components -= from != to;
    }
    if ((properties & CONNECTED) && components > 1) return false;
    return !((properties & ACYCLIC) && directed && has_directed_cycle(numbers.size(), edges));
}

// first_orphan: the first vertex that is not a child of any.
Number first_orphan(const vector<vector<Number>>& children, Number first) {
    vector<Number> all;
    for (const auto& own : children) all.insert(all.end(), own.begin(), own.end());
    sort(all.begin(), all.end());
    while (binary_search(all.begin(), all.end(), first)) first++;
    return first;
}

// is_rooted_tree: whether a walk down from the root meets each vertex once. They are numbered from `first`.
bool is_rooted_tree(const vector<vector<Number>>& children, Number first, Number root) {
    if (children.empty()) return true;
    vector<bool> met(children.size());
    vector<Number> walk = {root};
    for (size_t done = 0; done < walk.size(); done++) {
        if (walk[done] < first || walk[done] - first >= size_of(children)) return false;
        size_t vertex = size_t(walk[done] - first);
        if (met[vertex]) return false;
        met[vertex] = true;
        walk.insert(walk.end(), children[vertex].begin(), children[vertex].end());
    }
    return walk.size() == children.size();
}
