/* An adapter that olymp wrote. It runs before `main`, starts the jury's program by that program's own protocol, and
   gives the verdict by the judge's. It is C and C++ alike, for Linux and macOS. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum olymp_style { olymp_testlib, olymp_kattis, olymp_kattis_score, olymp_cms, olymp_sinol, olymp_tcframe, olymp_code };
/* A letter stands for a file: the Input, the Output, the Answer, the Feedback folder, what an interactor Writes,
   and the pipes on which a manager Receives and Sends. A validator's verdict is only its exit code. */
struct olymp_protocol { const char* arguments; char on_stdin; enum olymp_style style; int right, also_right, wrong; };
/* What the judge's further arguments mean. The first row is for all that no other has. */
struct olymp_row { const char* key; int takes_partial; double worth; const char* arguments[1]; };
struct olymp_file { const char* name; size_t size; const char* bytes; };

static const struct olymp_protocol olymp_inner = {"ioa", 0, olymp_testlib, 0, 0, 1};
static struct olymp_protocol olymp_outer = {"iao", 0, olymp_cms, 0, 0, 0};
static const int olymp_talks = 0;
static const double olymp_whole = 0.0;
static const char* const olymp_interpreter = "python3";
static const struct olymp_row olymp_rows[] = {
    {"", 0, 1.0, {NULL}},
    {NULL, 0, 0, {NULL}}};
static const struct olymp_file olymp_files[] = {
    {"check.py", 262, ""
        "import sys\n"
        "from pathlib import Path\n"
        "\n"
        "n = int(Path(sys.argv[1]).read_text())\n"
        "words = Path(sys.argv[2]).read_text().split()\n"
        "parts = [int(word) if word.isdigit() else 0 for word in words]\n"
        "sys.exit(0 if len(parts) == 2 and min(parts) > 0 and sum(parts) == n else 1)\n"},
    {NULL, 0, NULL}};

static char olymp_scratch[4096], olymp_said[1 << 16], olymp_printed[1 << 16];
static const char* olymp_paths[128];

static int olymp_remove(const char* path, const struct stat* status, int kind, struct FTW* place) {
    return (void)status, (void)kind, (void)place, remove(path);
}

static void olymp_exit(int code) {
    fflush(NULL);
    if (*olymp_scratch) nftw(olymp_scratch, olymp_remove, 8, FTW_DEPTH | FTW_PHYS);
    _exit(code);
}

/* No judge takes 3 for a verdict on a solution. */
static void olymp_require(int holds, const char* fault) {
    if (!holds) fprintf(stderr, "FAIL %s\n%s\n", fault, olymp_said), olymp_exit(3);
}

static char* olymp_join(const char* first, const char* between, const char* second) {
    char* whole = (char*)malloc(strlen(first) + strlen(between) + strlen(second) + 1);
    return strcat(strcat(strcpy(whole, first), between), second);
}

static const char* olymp_absolute(const char* path) {
    return *path == '/' ? path : olymp_join(getcwd(NULL, 0), "/", path);
}

static FILE* olymp_create(const char* folder, const char* name) {
    char *path = olymp_join(folder, "/", name), *slash = path + strlen(folder);
    while ((slash = strchr(slash + 1, '/'))) *slash = 0, mkdir(path, 0700), *slash = '/';
    FILE* file = fopen(path, "wb");
    olymp_require(file != NULL, olymp_join("cannot write", " ", path));
    return file;
}

/* The end of a file that the program left, if it did. */
static int olymp_read(const char* name, char* text, long room) {
    FILE* file = fopen(name, "rb");
    if (!file) return 0;
    if (fseek(file, 1 - room, SEEK_END)) rewind(file);
    text[fread(text, 1, room - 1, file)] = 0;
    return fclose(file), 1;
}

/* What follows `start` in the last line that begins with it. */
static const char* olymp_line(const char* text, const char* start) {
    const char *found = NULL, *line;
    for (line = text; line; line = strchr(line, '\n'), line += line != NULL)
        if (!strncmp(line, start, strlen(start))) found = line + strlen(start);
    return found;
}

static double olymp_number(const char* text) {
    char* end;
    double number = strtod(text, &end);
    olymp_require(end != text && number >= 0, "the jury's program gave no number from 0 where one is due");
    return number;
}

static double olymp_points(const char* text) {
    olymp_require(olymp_whole > 0, "the jury's program gave points, for which this package has no scale");
    return olymp_number(text) / olymp_whole;
}

static int olymp_printed_word(const char* word) {
    return !strncasecmp(olymp_printed, word, strlen(word)) && strchr(" :\r\n", olymp_printed[strlen(word)]);
}

static double olymp_testlib_share(int code) {
    const char* points = olymp_line(olymp_said, "points ");
    char* end;
    double logged = strtod(olymp_said, &end);
    if (olymp_line(olymp_said, "partially correct") || code == 1 || code == 2 || code == 4 || code == 8) return 0;
    if (code == 7 || (code == 0 && points)) return olymp_points(points ? points : olymp_said);
    if (code == olymp_inner.wrong) return 0;
    olymp_require(code == 0 && !olymp_line(olymp_said, "FAIL"), "the jury's program failed");
    if (olymp_line(olymp_said, "ok")) return 1;
    /* An interactor that was written for CMS logs its share. */
    if (end != olymp_said && *end == '\n' && (!end[1] || strstr(end, "translate:")) && logged >= 0 && logged < 1)
        return logged;
    return !(olymp_line(olymp_said, "wrong ") || olymp_printed_word("wa") || olymp_printed_word("wrong") ||
             olymp_printed_word("incorrect") || olymp_printed_word("fail") || !strcasecmp(olymp_printed, "no\n"));
}

/* The part of the test that the output earns, from 0 to 1. */
static double olymp_share(int status) {
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    char score[100];
    const char* line = strchr(olymp_printed, '\n');
    if (olymp_inner.style == olymp_code) return code == olymp_inner.right || code == olymp_inner.also_right;
    olymp_require(code == 0 || !olymp_line(olymp_said, "Traceback (most recent"), "the jury's program crashed");
    switch (olymp_inner.style) {
    case olymp_kattis:
        olymp_require(code == 42 || code == 43, "the jury's program failed");
        olymp_read("judgemessage.txt", olymp_said, sizeof olymp_said);
        if (code == 43) return 0;
        if (olymp_read("score.txt", score, sizeof score)) return olymp_points(score);
        return olymp_read("score_multiplier.txt", score, sizeof score) ? olymp_number(score) : 1;
    case olymp_cms:
        olymp_require(code == 0, "the jury's program failed");
        return olymp_number(olymp_printed);
    case olymp_sinol:
        olymp_require(code >= 0 && code <= 2 && *olymp_printed, "the jury's program failed");
        strcpy(olymp_said, olymp_printed);
        if (!olymp_printed_word("OK")) return 0;
        line = line ? strchr(line + 1, '\n') : NULL;
        return line && line[strspn(line, " \r\n")] ? olymp_number(line) / 100 : 1;
    case olymp_tcframe:
        olymp_require(code == 0, "the jury's program failed");
        if (olymp_printed_word("OK")) return olymp_points(olymp_printed + 2);
        olymp_require(olymp_printed_word("AC") || olymp_printed_word("WA"), "the jury's program gave no verdict");
        return olymp_printed_word("AC");
    default:
        return olymp_testlib_share(code);
    }
}

static void olymp_report(double share, const struct olymp_row* row) {
    const char* feedback = olymp_paths['f'];
    char* end;
    olymp_require(share <= 1 + 1e-9, "the jury's program gave more than all the points");
    share = share >= 1 - 1e-9 ? 1 : row->takes_partial ? share : 0;
    while ((end = strchr(olymp_said, '\n'))) *end = ' ';
    if (olymp_outer.style == olymp_cms) {
        /* Contestants see this message, so it is not the checker's own. */
        printf("%.12g\n", share);
        fprintf(stderr, "translate:%s\n", share == 1 ? "success" : share > 0 ? "partial" : "wrong");
    } else if (feedback) {
        if (*olymp_said) fprintf(olymp_create(feedback, "judgemessage.txt"), "%s\n", olymp_said);
        if (share > 0 && olymp_outer.style == olymp_kattis_score)
            fprintf(olymp_create(feedback, "score.txt"), "%.12g\n", share * row->worth);
        else if (share > 0 && share < 1)
            fprintf(olymp_create(feedback, "score_multiplier.txt"), "%.12g\n", share);
    } else if (share > 0 && share < 1) {
        fprintf(stderr, "points %.12g %s\n", share * row->worth, olymp_said), olymp_exit(7);
    } else {
        fprintf(stderr, "%s%s\n", olymp_outer.style == olymp_code ? "" : share ? "ok " : "wrong answer ", olymp_said);
    }
    olymp_exit(share > 0 ? olymp_outer.right : olymp_outer.wrong);
}

static void olymp_redirect(int stream, const char* path, int flags) {
    int file = open(path, flags, 0600);
    if (file < 0 || dup2(file, stream) < 0) perror(path), _exit(127);
    close(file);
}

static void olymp_start(const char* self, const struct olymp_row* row) {
    const char *words[1 + 8] = {olymp_interpreter ? olymp_interpreter : self}, *letter;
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

static void olymp_make_scratch(void) {
    const char* places[] = {getenv("TMPDIR"), "/tmp", "."};
    const struct olymp_file* file;
    int index;
    for (index = 0; index < 3 && !*olymp_scratch; index++) {
        char* made = places[index] ? mkdtemp(olymp_join(olymp_absolute(places[index]), "/", "olymp-XXXXXX")) : NULL;
        if (made) snprintf(olymp_scratch, sizeof olymp_scratch, "%s", made);
    }
    olymp_require(*olymp_scratch && !chdir(olymp_scratch), "cannot make a temporary folder");
    for (file = olymp_files; file->name; file++) {
        FILE* copy = olymp_create(".", file->name);
        olymp_require(fwrite(file->bytes, 1, file->size, copy) == file->size && !fclose(copy), "the disk is full");
    }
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
    struct olymp_protocol kattis = {"iaf", olymp_talks ? (char)0 : 'o', olymp_kattis, 42, 42, 43};
    struct stat third;
#ifdef EJUDGE
#undef EJUDGE
    olymp_outer.wrong = 5;
#endif
    if (argc > 3 && !stat(argv[3], &third) && S_ISDIR(third.st_mode)) olymp_outer = kattis;
}

__attribute__((constructor(200))) static void olymp_adapt(int argc, char** argv) {
    const char *self, *key = "", *letter;
    const struct olymp_row *row = olymp_rows, *other;
    int next = 1, status;
    pid_t child;
    if (getenv("olymp_is_inner")) return;
    self = strchr(argv[0], '/') ? olymp_absolute(argv[0]) : "/proc/self/exe";
    if (olymp_outer.style == olymp_testlib) olymp_follow_importer(argc, argv);
    olymp_paths['a'] = "/dev/null";
    for (letter = olymp_outer.arguments; *letter; letter++) {
        olymp_require(next < argc || (*letter == 'a' && olymp_talks), "too few arguments");
        if (next < argc) olymp_paths[(int)*letter] = olymp_absolute(argv[next++]);
    }
    while (next < argc) key = olymp_join(key, *key ? " " : "", argv[next++]);
    for (other = olymp_rows; other->key; other++)
        if (!strcmp(other->key, key)) row = other;
    olymp_make_scratch();
    if (olymp_outer.on_stdin) olymp_keep_stdin(olymp_outer.on_stdin == 'i' ? "input-to-validate.txt" : "olymp.output");
    else if (olymp_inner.style == olymp_code) status = symlink(olymp_paths['i'], "input-to-validate.txt");
    if (olymp_talks && !olymp_paths['w']) {
        const char* folder = olymp_paths['f'] ? olymp_paths['f'] : olymp_scratch;
        fclose(olymp_create(folder, "interactor_output"));
        olymp_paths['w'] = olymp_join(folder, "/", "interactor_output");
    }
    olymp_require((child = fork()) >= 0, "cannot start the jury's program");
    if (!child) olymp_start(self, row);
    olymp_require(waitpid(child, &status, 0) == child, "cannot wait for the jury's program");
    olymp_read("olymp.said", olymp_said, sizeof olymp_said);
    olymp_read("olymp.printed", olymp_printed, sizeof olymp_printed);
    olymp_report(olymp_share(status), row);
}
#line 1
int main() { return 3; }
