// Usage: check INPUT OUTPUT ANSWER [REPORT]. The verdicts' numbers are testlib's exit codes.
int main(int argc, char** argv) {
    const char* const PREFIXES[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
    Result result = {JURY_FAULT, "usage: check INPUT OUTPUT ANSWER [REPORT]"};
    if (argc >= 4) result = check(fopen(argv[1], "rb"), fopen(argv[2], "rb"), fopen(argv[3], "rb"));
    fprintf(stderr, "%s %s\n", PREFIXES[result.verdict], result.reason.c_str());
    if (argc >= 5 && argv[4][0] != '-')
        if (FILE* report = fopen(argv[4], "w")) fprintf(report, "%s\n", result.reason.c_str());
    return result.verdict;
}
