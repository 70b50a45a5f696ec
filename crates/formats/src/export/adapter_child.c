
/* This part starts the program as a child process, in a temporary folder. It is for Linux and macOS. */
static void olymp_start(const char* self, const struct olymp_row* row) {
    const char *words[@ARGUMENTS@ + 8] = {olymp_interpreter ? olymp_interpreter : self}, *letter;
    int count = 1, index;
    if (olymp_interpreter) words[count++] = olymp_files[0].name;
    for (letter = olymp_inner.arguments; *letter; letter++)
        words[count++] = *letter == 'f' ? olymp_join(olymp_scratch, "/", "") : olymp_paths[(int)*letter];
    for (index = 0; row->arguments[index]; index++) words[count++] = row->arguments[index];
    olymp_redirect(2, "olymp.said", O_WRONLY | O_CREAT);
    if (olymp_inner.on_stdin) olymp_redirect(0, olymp_paths[(int)olymp_inner.on_stdin], O_RDONLY);
    /* In the order in which a solution opens them, as each waits for the other end. */
    if (olymp_paths['s']) olymp_redirect(1, olymp_paths['s'], O_WRONLY), olymp_redirect(0, olymp_paths['r'], O_RDONLY);
    if (!olymp_talks) olymp_redirect(1, "olymp.printed", O_WRONLY | O_CREAT);
    setenv("olymp_is_inner", "1", 1);
    execvp(words[0], (char* const*)words);
    perror(words[0]), _exit(127);
}

static void olymp_keep_stdin(const char* name) {
    FILE* copy = olymp_create(".", name);
    size_t size;
    static char piece[1 << 16];
    while ((size = fread(piece, 1, sizeof piece, stdin))) fwrite(piece, 1, size, copy);
    olymp_require(!ferror(copy) && !fclose(copy), "the disk is full");
    olymp_paths[(int)olymp_outer.on_stdin] = olymp_absolute(name);
}

/* Importers change testlib's protocol by way of testlib.h: ejudge defines a name, and Polygon2DOMjudge brings a
   version that is called as on Kattis, with a folder. */
static void olymp_follow_importer(int argc, char** argv) {
    struct stat third;
#ifdef EJUDGE
#undef EJUDGE
    olymp_outer.wrong = olymp_ejudge_wrong;
#endif
    if (argc > 3 && !stat(argv[3], &third) && S_ISDIR(third.st_mode)) olymp_outer = olymp_kattis;
}

__attribute__((constructor(@PRIORITY@))) static void olymp_adapt(int argc, char** argv) {
    const char *self, *key = "", *letter;
    const struct olymp_row *row = olymp_rows, *other;
    int next = 1, status;
    pid_t child;
    if (getenv("olymp_is_inner")) return;
    self = strchr(argv[0], '/') ? olymp_absolute(argv[0]) : "/proc/self/exe";
    if (olymp_is_for_testlib) olymp_follow_importer(argc, argv);
    olymp_paths['a'] = "/dev/null";
    for (letter = olymp_outer.arguments; *letter; letter++) {
        olymp_require(next < argc || (*letter == 'a' && olymp_talks), "too few arguments");
        if (next < argc) olymp_paths[(int)*letter] = olymp_absolute(argv[next++]);
    }
    while (next < argc) key = olymp_join(key, *key ? " " : "", argv[next++]);
    for (other = olymp_rows; other->key; other++)
        if (!strcmp(other->key, key)) row = other;
    olymp_make_scratch();
    if (olymp_outer.on_stdin) olymp_keep_stdin(olymp_outer.on_stdin == 'i' ? "@INPUT_FILE@" : "olymp.output");
    else if (olymp_inner.is_validator) status = symlink(olymp_paths['i'], "@INPUT_FILE@");
    if (olymp_talks && !olymp_paths['w']) {
        const char* folder = olymp_paths['f'] ? olymp_paths['f'] : olymp_scratch;
        fclose(olymp_create(folder, "@WRITTEN@"));
        olymp_paths['w'] = olymp_join(folder, "/", "@WRITTEN@");
    }
    olymp_require((child = fork()) >= 0, "cannot start the jury's program");
    if (!child) olymp_start(self, row);
    olymp_require(waitpid(child, &status, 0) == child, "cannot wait for the jury's program");
    olymp_read("olymp.said", olymp_said, sizeof olymp_said, SEEK_END);
    olymp_read("olymp.printed", olymp_printed, sizeof olymp_printed, SEEK_SET);
    olymp_report(olymp_share(status), row);
}
