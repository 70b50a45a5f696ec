// Usage: check INPUT ANSWER FEEDBACK_FOLDER < OUTPUT
int main(int argc, char** argv) {
    const int EXIT_CODES[] = {42, 43, 43, 1};
    if (argc < 4) {
        fputs("usage: check INPUT ANSWER FEEDBACK_FOLDER < OUTPUT\n", stderr);
        return EXIT_CODES[JURY_FAULT];
    }
    Result result = check(fopen(argv[1], "rb"), stdin, fopen(argv[2], "rb"));
    if (result.verdict == JURY_FAULT) fprintf(stderr, "%s\n", result.reason.c_str());
    if (result.verdict != RIGHT)
        if (FILE* message = fopen((string(argv[3]) + "/judgemessage.txt").c_str(), "w"))
            fprintf(message, "%s\n", result.reason.c_str());
    return EXIT_CODES[result.verdict];
}
