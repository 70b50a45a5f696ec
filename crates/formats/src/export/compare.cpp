// A checker that olymp wrote: it compares an output with the answer, token by token.
// Usage: check INPUT OUTPUT ANSWER. It exits with 0 if they agree, and with 1 if not.
#include <algorithm>
#include <cctype>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using std::string;
typedef std::vector<string> Lines;

// How much the spaces and line ends between tokens matter. `lines_that_count` shows what each means.
enum class Spacing {
    Any, FilledLines, NonEmptyLines, Lines, StrippedLines, TrimmedLines, TrimmedLinesToLastSpace, AllTrimmedLines,
    Text, WholeText, Exact
};
enum class Blanks { Usual, Common, Oicompare, Dmoj, Themis };
enum class Numbers { Usual, Integers, UnsignedIntegers, Testlib, Ejudge, Dmoj };
enum class Pairing { InOrder, FirstOnly, AnyOrder };

static const Spacing SPACING = Spacing::@SPACING@;
static const Blanks BLANKS = Blanks::@BLANKS@;
static const Numbers NUMBERS = Numbers::@NUMBERS@;
static const Pairing PAIRING = Pairing::@PAIRING@;
static const bool IGNORES_CASE = @IGNORES_CASE@, SKIPS_BYTE_ORDER_MARK = @SKIPS_MARK@;
// A tolerance below zero is none.
static const double ABSOLUTE_TOLERANCE = @ABSOLUTE@, RELATIVE_TOLERANCE = @RELATIVE@;

static string read_file(const char* path) {
    FILE* file = fopen(path, "rb");
    if (!file) fprintf(stderr, "FAIL cannot read %s\n", path), exit(3);
    string text;
    char block[1 << 15];
    while (size_t size = fread(block, 1, sizeof block, file)) text.append(block, size);
    fclose(file);
    for (size_t at = 0; at < text.size(); at++) {
        bool ends_line = BLANKS == Blanks::Dmoj || (BLANKS == Blanks::Themis && text[at + 1] != '\n');
        if (text[at] == '\r' && ends_line) text[at] = '\n';
    }
    return text;
}

static bool is_blank(char byte) {
    if (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n') return true;
    if (BLANKS == Blanks::Common || BLANKS == Blanks::Themis) return false;
    return byte == '\v' || byte == (BLANKS == Blanks::Oicompare ? '\0' : '\f');
}

struct Reader {
    string text;
    size_t at;

    string take(bool takes_blanks) {
        size_t start = at;
        while (at < text.size() && is_blank(text[at]) == takes_blanks) at++;
        return text.substr(start, at - start);
    }

    void sort_tokens() {
        std::vector<string> tokens;
        while (take(true), at < text.size()) tokens.push_back(take(false));
        std::sort(tokens.begin(), tokens.end());
        text.clear(), at = 0;
        for (const string& token : tokens) text += token + " ";
    }
};

static bool is_return(char byte) { return byte == '\r'; }

static void remove_bytes(Lines& lines, bool (*is_removed)(char)) {
    for (string& line : lines) line.erase(std::remove_if(line.begin(), line.end(), is_removed), line.end());
}

static void trim_ends(Lines& lines, bool (*is_trimmed)(char)) {
    for (string& line : lines)
        while (!line.empty() && is_trimmed(line.back())) line.pop_back();
}

static void drop_empty(Lines& lines) { lines.erase(std::remove(lines.begin(), lines.end(), string()), lines.end()); }

static void drop_empty_at_end(Lines& lines, size_t most = -1) {
    while (most-- && !lines.empty() && lines.back().empty()) lines.pop_back();
}

static Lines lines_that_count(const string& text) {
    Lines lines(1);
    for (char byte : text) {
        if (byte == '\n') lines.push_back("");
        else lines.back() += byte;
    }
    switch (SPACING) {
    case Spacing::Any: lines.clear(); break;
    case Spacing::FilledLines: remove_bytes(lines, is_blank), drop_empty(lines); break;
    case Spacing::NonEmptyLines: drop_empty(lines), remove_bytes(lines, is_blank); break;
    case Spacing::Lines: remove_bytes(lines, is_blank), drop_empty_at_end(lines); break;
    case Spacing::StrippedLines:
        for (int side = 0; side < 2; side++) {
            trim_ends(lines, is_blank), drop_empty_at_end(lines);
            std::reverse(lines.begin(), lines.end());
            for (string& line : lines) std::reverse(line.begin(), line.end());
        }
        break;
    case Spacing::TrimmedLines: trim_ends(lines, is_blank), drop_empty_at_end(lines); break;
    case Spacing::TrimmedLinesToLastSpace:
        trim_ends(lines, is_return), drop_empty_at_end(lines), trim_ends(lines, is_blank);
        break;
    case Spacing::AllTrimmedLines: trim_ends(lines, is_blank); break;
    case Spacing::Text: remove_bytes(lines, is_return); break;
    case Spacing::WholeText: drop_empty_at_end(lines, 1), trim_ends(lines, is_return); break;
    case Spacing::Exact: break;
    }
    return lines;
}

// An `x` stands for the token on either side of the blanks.
static bool spaced_alike(const string& expected_gap, const string& found_gap, bool is_first, bool is_last) {
    if (SPACING == Spacing::Any || expected_gap == found_gap) return true;
    string before = is_first ? "" : "x", after = is_last ? "" : "x";
    Lines expected = lines_that_count(before + expected_gap + after);
    Lines found = lines_that_count(before + found_gap + after);
    if (SPACING == Spacing::Text && is_last) drop_empty_at_end(expected, 2), found.resize(expected.size());
    return expected == found;
}

// An integer in its shortest spelling, or an empty text if the token is none.
static string integer(const string& token) {
    size_t start = token[0] == '-' || token[0] == '+';
    if (start == token.size() || token.find_first_not_of("0123456789", start) != string::npos) return "";
    start = token.find_first_not_of('0', start);
    return start == string::npos ? "0" : (token[0] == '-' ? "-" : "") + token.substr(start);
}

static bool read_real(const string& token, double& number) {
    char* end;
    number = strtod(token.c_str(), &end);
    if (token.empty() || end != token.c_str() + token.size()) return false;
    bool is_decimal = !isspace((unsigned char)token[0]) && token.find_first_of("xX(") == string::npos;
    return is_decimal && (std::isfinite(number) || NUMBERS == Numbers::Ejudge);
}

static bool is_in_range(double expected, double found, double share) {
    double one = expected * (1 - share), other = expected * (1 + share);
    return fmin(one, other) <= found && found <= fmax(one, other);
}

static bool is_near(double expected, double found) {
    const double most = ABSOLUTE_TOLERANCE, share = RELATIVE_TOLERANCE;
    double error = fabs(found - expected), larger = fmax(fabs(expected), fabs(found));
    if (NUMBERS == Numbers::Testlib) return error <= most + 1e-15 || (share >= 0 && is_in_range(expected, found, share + 1e-15));
    if (NUMBERS == Numbers::Dmoj) {
        if (most < 0) return is_in_range(expected, found, share);
        return error <= most || (fabs(expected) >= share && fabs(1 - found / expected) <= share);
    }
    if (NUMBERS == Numbers::Ejudge) {
        if (!std::isfinite(error)) return expected == found || (std::isnan(expected) && std::isnan(found));
        if (share < 0 || larger <= 1) return error <= 1.125 * most;
        int one, other;
        frexp(expected, &one), frexp(found, &other);
        return std::signbit(expected) == std::signbit(found) && abs(one - other) <= 1 &&
               ldexp(error, -std::min(one, other)) <= 1.125 * most;
    }
    double allowed = fmax(0, fmax(most, share * fabs(expected)));
    // Decimals are rounded when they are read, which must not push an error of exactly the tolerance past it.
    return error <= allowed + (allowed > 0 ? 2 * DBL_EPSILON * larger : 0);
}

static bool matches(const string& expected, const string& found) {
    double right, given;
    if (expected == found) return true;
    if ((ABSOLUTE_TOLERANCE >= 0 || RELATIVE_TOLERANCE >= 0) && read_real(expected, right))
        return read_real(found, given) && is_near(right, given);
    if ((NUMBERS == Numbers::Integers || NUMBERS == Numbers::UnsignedIntegers) && !integer(expected).empty())
        return integer(expected) == integer(found) && (NUMBERS == Numbers::Integers || found[0] != '-');
    if (!IGNORES_CASE || expected.size() != found.size()) return false;
    for (size_t at = 0; at < found.size(); at++)
        if (tolower((unsigned char)expected[at]) != tolower((unsigned char)found[at])) return false;
    return true;
}

int main(int argc, char** argv) {
    if (argc < 4) return fputs("FAIL usage: check INPUT OUTPUT ANSWER\n", stderr), 3;
    Reader output = {read_file(argv[2]), 0}, answer = {read_file(argv[3]), 0};
    if (SKIPS_BYTE_ORDER_MARK && !output.text.compare(0, 3, "\xef\xbb\xbf")) output.at = 3;
    if (PAIRING == Pairing::AnyOrder) output.sort_tokens(), answer.sort_tokens();
    long line = 1, place = 0;
    for (long number = 1;; number++) {
        if (PAIRING == Pairing::FirstOnly && number > 1) answer.at = answer.text.size();
        string expected_gap = answer.take(true), expected = answer.take(false);
        string found_gap = output.take(true), found = output.take(false);
        long line_ends = std::count(found_gap.begin(), found_gap.end(), '\n');
        line += line_ends;
        place = line_ends ? 1 : place + 1;
        if (!matches(expected, found)) {
            fprintf(stderr, "wrong answer %sline %ld, token %ld: found `%.60s`, expected `%.60s`\n",
                    PAIRING == Pairing::AnyOrder ? "after sorting, " : "", line, place, found.c_str(), expected.c_str());
            return 1;
        }
        if (!spaced_alike(expected_gap, found_gap, number == 1, expected.empty()))
            return fprintf(stderr, "wrong answer line %ld, token %ld: the spacing before it differs\n", line, place), 1;
        if (expected.empty()) return fputs("ok\n", stderr), 0;
    }
}
