int main(int argc, char** argv) {
    // The whole problem's reader, and then each subtask's.
    const vector<void (*)()> readers = {@READERS@};
    size_t chosen = 0;
    for (size_t subtask = 1; subtask < readers.size(); subtask++)
        if (argc == 3 && argv[1] == string("--subtask") && argv[2] == to_string(subtask)) chosen = subtask;
    if (argc > 1 && chosen == 0) refuse("the only flag is --subtask N, and there are @SUBTASKS@ subtasks");
    take_byte();
    readers[chosen]();
    if (input.next != EOF) refuse("line " + to_string(input.line + 1) + ": expected the end of the input");
    return LEGAL;
}
