// A checker that olymp wrote: it compares an output with the answer, token by token.
// Usage: check INPUT OUTPUT ANSWER. It exits with 0 if they agree, and with 1 if not.
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// How much the spaces and line ends between tokens matter, from least to most.
enum Spacing { Any, FilledLines, Lines, TrimmedLines, Text, Exact };
static const Spacing SPACING = @SPACING@;
static const bool IGNORES_CASE = @IGNORES_CASE@, SKIPS_BYTE_ORDER_MARK = @SKIPS_MARK@, READS_NUMBERS = @READS_NUMBERS@;
static const double ABSOLUTE_TOLERANCE = @ABSOLUTE@, RELATIVE_TOLERANCE = @RELATIVE@;

struct Span {
    char *start, *end;
    size_t size() const { return end - start; }
    bool operator==(Span other) const { return size() == other.size() && !memcmp(start, other.start, size()); }
};

static Span read_file(const char* path) {
    FILE* file = fopen(path, "rb");
    size_t size = 0, room = 1 << 15;
    char* text = NULL;
    while (file && (text = (char*)realloc(text, room *= 2)) && (size += fread(text + size, 1, room - size, file)) == room) {}
    if (!text) fprintf(stderr, "FAIL cannot read %s\n", path), exit(3);
    text[size] = 0;
    return Span{text, text + size};
}

static Span take(Span& text, bool takes_spaces) {
    char* start = text.start;
    while (text.start < text.end && !!isspace((unsigned char)*text.start) == takes_spaces) text.start++;
    return Span{start, text.start};
}

static size_t line_ends(Span space) {
    size_t count = 0;
    for (char* at = space.start; at < space.end; at++) count += *at == '\n';
    return count;
}

static Span indent(Span space) {
    char* start = space.end;
    while (start > space.start && start[-1] != '\n') start--;
    return Span{start, space.end};
}

static Span as_text(Span space, bool is_last) {
    char* end = space.start;
    for (char* at = space.start; at < space.end; at++)
        if (*at != '\r') *end++ = *at;
    while (is_last && end > space.start && end[-1] == '\n') end--;
    return Span{space.start, end};
}

static bool spaced_alike(Span expected, Span found, bool is_first, bool is_last) {
    if (SPACING == Exact) return expected == found;
    if (SPACING == Text) return as_text(expected, is_last) == as_text(found, is_last);
    if (SPACING == Any || is_last) return true;
    if (SPACING == FilledLines) return is_first || !line_ends(expected) == !line_ends(found);
    return line_ends(expected) == line_ends(found) && (SPACING == Lines || indent(expected) == indent(found));
}

static bool read_number(Span token, double& number) {
    char* end;
    if (!token.size() || strspn(token.start, "0123456789+-.eE") != token.size()) return false;
    number = strtod(token.start, &end);
    return end == token.end && fabs(number) <= DBL_MAX;
}

static bool matches(Span expected, Span found) {
    double right, given;
    if (expected == found) return true;
    if (READS_NUMBERS && read_number(expected, right)) {
        if (!read_number(found, given)) return false;
        double allowed = fmax(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * fabs(right));
        // Decimals are rounded when they are read, which must not push an error of exactly the tolerance past it.
        return fabs(given - right) <= allowed + (allowed > 0 ? 2 * DBL_EPSILON * fmax(fabs(right), fabs(given)) : 0);
    }
    if (!IGNORES_CASE || expected.size() != found.size()) return false;
    for (size_t at = 0; at < found.size(); at++)
        if (tolower((unsigned char)expected.start[at]) != tolower((unsigned char)found.start[at])) return false;
    return true;
}

static int shown(Span token) { return token.size() < 60 ? (int)token.size() : 60; }

int main(int argc, char** argv) {
    if (argc < 4) return fputs("FAIL usage: check INPUT OUTPUT ANSWER\n", stderr), 3;
    Span output = read_file(argv[2]), answer = read_file(argv[3]);
    if (SKIPS_BYTE_ORDER_MARK && !strncmp(output.start, "\xef\xbb\xbf", 3)) output.start += 3;
    long line = 1, place = 0;
    for (long number = 1;; number++) {
        Span expected_space = take(answer, true), expected = take(answer, false);
        Span found_space = take(output, true), found = take(output, false);
        line += line_ends(found_space);
        place = line_ends(found_space) ? 1 : place + 1;
        if (!matches(expected, found)) {
            fprintf(stderr, "wrong answer line %ld, token %ld: found `%.*s`, expected `%.*s`\n", line, place,
                    shown(found), found.start, shown(expected), expected.start);
            return 1;
        }
        if (!spaced_alike(expected_space, found_space, number == 1, !expected.size()))
            return fprintf(stderr, "wrong answer line %ld, token %ld: the spacing before it differs\n", line, place), 1;
        if (!expected.size()) return fputs("ok\n", stderr), 0;
    }
}
