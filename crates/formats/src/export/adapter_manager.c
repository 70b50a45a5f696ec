
/* This part runs the program as a manager of CMS, which has one process and a read-only folder. It is for Linux.
   The one process is replaced twice: the adapter starts the program in its own place, and the program's end starts
   the adapter again to give the verdict. Files are kept in memory, and the environment says which they are. */
#include <signal.h>
#include <sys/mman.h>

/* Descriptors that stay open through all three stages. */
static struct { int process, verdict, message, said, printed, received; } olymp_kept;
static const char olymp_kept_format[] = "%d %d %d %d %d %d";
static const char* olymp_self;
static int olymp_exit_code;

static const char* olymp_path_of(int file) {
    char number[20];
    snprintf(number, sizeof number, "%d", file);
    return olymp_join("/proc/self/fd", "/", number);
}

/* Some sandboxes, such as olymp's own, forbid files in memory and give a writable folder instead. */
static int olymp_in_memory(const char* bytes, size_t size) {
    char name[] = "olymp-XXXXXX";
    int file = memfd_create("olymp", 0);
    if (file < 0 && (file = mkstemp(name)) >= 0) unlink(name);
    olymp_require(file >= 0 && write(file, bytes, size) == (ssize_t)size, "cannot keep a file in memory");
    return file;
}

static int olymp_copy_of_stdin(void) {
    static char piece[1 << 16];
    int file = olymp_in_memory("", 0);
    ssize_t size;
    while ((size = read(0, piece, sizeof piece)) > 0)
        olymp_require(write(file, piece, size) == size, "cannot keep the input in memory");
    olymp_require(size == 0, "cannot read the input");
    return file;
}

/* An interactor gets the two pipes as its standard streams, and its files as arguments. */
static void olymp_connect_interactor(char** argv) {
    olymp_paths['i'] = olymp_path_of(olymp_copy_of_stdin());
    olymp_paths['w'] = olymp_path_of(olymp_in_memory("", 0));
    olymp_paths['a'] = "/dev/null";
    /* In the order in which a solution opens them, as each waits for the other end. */
    olymp_redirect(1, argv[2], O_WRONLY);
    olymp_redirect(0, argv[1], O_RDONLY);
    olymp_kept.received = dup(0);
    /* A solution may end without reading all that it is told, and the interactor must still give its verdict. */
    signal(SIGPIPE, SIG_IGN);
}

static void olymp_start(int argc, char** argv) {
    const char **words = (const char**)calloc(argc + @ARGUMENTS@ + 12, sizeof *words), *letter;
    char kept[100];
    int count = 0, index, held = 0;
    olymp_require(argc > 2, "too few arguments");
    olymp_kept.verdict = dup(1), olymp_kept.message = dup(2);
    olymp_kept.said = olymp_in_memory("", 0), olymp_kept.printed = olymp_in_memory("", 0);
    if (olymp_talks) olymp_connect_interactor(argv);
    else dup2(olymp_kept.printed, 1);
    /* Only a feedback folder, or files beside the program, need a place on disk. */
    while (olymp_files[held].name) held++;
    if (strchr(olymp_inner.arguments, 'f') || held > (olymp_interpreter ? 1 : 0)) olymp_make_scratch();
    olymp_paths['f'] = olymp_join(olymp_scratch, "/", "");
    if (olymp_interpreter) {
        words[count++] = olymp_interpreter, words[count++] = "-c", words[count++] = @PYTHON@;
        words[count++] = olymp_self, words[count++] = "olymp_code";
        words[count++] = olymp_path_of(olymp_in_memory(olymp_files[0].bytes, olymp_files[0].size));
    }
    words[count++] = olymp_interpreter ? olymp_files[0].name : olymp_self;
    if (olymp_talks) {
        for (letter = olymp_inner.arguments; *letter; letter++) words[count++] = olymp_paths[(int)*letter];
        for (index = 0; olymp_rows->arguments[index]; index++) words[count++] = olymp_rows->arguments[index];
    } else {
        for (index = 1; index < argc; index++) words[count++] = argv[index];
    }
    snprintf(kept, sizeof kept, olymp_kept_format, (int)getpid(), olymp_kept.verdict, olymp_kept.message,
             olymp_kept.said, olymp_kept.printed, olymp_kept.received);
    setenv("olymp_kept", kept, 1), setenv("olymp_scratch", olymp_scratch, 1);
    dup2(olymp_kept.said, 2);
    execvp(words[0], (char* const*)words);
    dup2(olymp_kept.message, 2);
    olymp_require(0, olymp_join("cannot start", " ", words[0]));
}

/* Ends a program in C or C++. A process that the program has started ends as usual. */
__attribute__((noreturn)) static void olymp_end(int code) {
    char number[20];
    if (olymp_kept.process != getpid()) _exit(code);
    snprintf(number, sizeof number, "%d", code & 255);
    setenv("olymp_code", number, 1);
    execl(olymp_self, olymp_self, (char*)NULL);
    _exit(3);
}

static void olymp_note_exit_code(int code, void* unused) {
    (void)unused, olymp_exit_code = code;
}

/* It runs after the program's own destructors, which may still write, or change the exit code. */
__attribute__((destructor(@PRIORITY@))) static void olymp_after_exit(void) {
    fflush(NULL);
    olymp_end(olymp_exit_code);
}

static void olymp_finish(const char* code) {
    static char piece[1 << 16];
    double share = 0;
    dup2(olymp_kept.verdict, 1), dup2(olymp_kept.message, 2);
    snprintf(olymp_scratch, sizeof olymp_scratch, "%s", getenv("olymp_scratch"));
    olymp_read(olymp_path_of(olymp_kept.said), olymp_said, sizeof olymp_said, SEEK_END);
    olymp_read(olymp_path_of(olymp_kept.printed), olymp_printed, sizeof olymp_printed, SEEK_SET);
    if (strcmp(code, "no reply")) share = olymp_share(W_EXITCODE(atoi(code), 0));
    /* An accepted solution may still write, and would be killed if its pipe were closed. */
    if (olymp_talks && share > 0)
        while (read(olymp_kept.received, piece, sizeof piece) > 0) continue;
    olymp_report(share, olymp_rows);
}

__attribute__((constructor(@PRIORITY@))) static void olymp_adapt(int argc, char** argv) {
    const char *kept = getenv("olymp_kept"), *code = getenv("olymp_code");
    olymp_self = strchr(argv[0], '/') ? olymp_absolute(argv[0]) : realpath("/proc/self/exe", NULL);
    if (!kept) olymp_start(argc, argv);
    else sscanf(kept, olymp_kept_format, &olymp_kept.process, &olymp_kept.verdict, &olymp_kept.message,
                &olymp_kept.said, &olymp_kept.printed, &olymp_kept.received);
    if (code) olymp_finish(code);
    on_exit(olymp_note_exit_code, NULL);
}

/* These ways to end skip the destructors. */
#undef _exit
#undef _Exit
#undef quick_exit
#define _exit(code) olymp_end(code)
#define _Exit(code) olymp_end(code)
#define quick_exit(code) olymp_end(code)
#ifdef __cplusplus
namespace std { using ::olymp_end; }
#endif
