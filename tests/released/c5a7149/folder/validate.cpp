// An input validator, strict about limits and layout. olymp wrote it from input.spec.
// Usage: validate [--subtask N] < INPUT
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
using namespace std;

const int LEGAL = 0, ILLEGAL = 3;
typedef long long Number;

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
void read_number(Number& result, const char* name, Number index, long long low, long long high, int decimals = 0) {
    start_value(name, index);
    bool negative = input.next == '-';
    if (negative) take_byte();
    bool starts_with_zero = input.next == '0';
    long long value = 0;
    int digits = read_digits(value), fraction = 0;
    if (starts_with_zero && digits > 1) refuse_value("has a leading zero");
    if (decimals > 0 && input.next == '.') {
        take_byte();
        fraction = read_digits(value);
        if (fraction == 0 || fraction > decimals)
            refuse_value("must have 1 to " + to_string(decimals) + " digits after its point");
    }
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

void read_test() {
    Number n_ = 0;
    read_number(n_, "n", 0, 2, 4);
    end_line();
}

void read_subtask_1() {
    Number n_ = 0;
    read_number(n_, "n", 0, 2, 2);
    end_line();
}

void read_subtask_2() {
    Number n_ = 0;
    read_number(n_, "n", 0, 2, 4);
    end_line();
}

int main(int argc, char** argv) {
    // The whole problem's reader, and then each subtask's.
    const vector<void (*)()> readers = {read_test, read_subtask_1, read_subtask_2};
    size_t chosen = 0;
    for (size_t subtask = 1; subtask < readers.size(); subtask++)
        if (argc == 3 && argv[1] == string("--subtask") && argv[2] == to_string(subtask)) chosen = subtask;
    if (argc > 1 && chosen == 0) refuse("the only flag is --subtask N, and there are 2 subtasks");
    take_byte();
    readers[chosen]();
    if (input.next != EOF) refuse("line " + to_string(input.line + 1) + ": expected the end of the input");
    return LEGAL;
}
