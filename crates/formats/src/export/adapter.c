/* An adapter that olymp wrote. It runs before `main`, starts the jury's program by that program's own protocol, and
   gives the verdict by the judge's. It is C and C++ alike. This first part reads and gives the verdict. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* What an exit code or a printed word says, and where a program leaves its message. */
enum olymp_meaning {
    olymp_Fault, olymp_Right, olymp_Wrong, olymp_Malformed, olymp_RightWithScoreFiles, olymp_LoggedPoints,
    olymp_PrintedShare, olymp_PrintedWord, olymp_PointsInSecondWord, olymp_PercentInThirdLine
};
enum olymp_place { olymp_StandardError, olymp_SecondPrintedLine, olymp_FeedbackFolder };
/* A reply is an exit code or a first word. A list of them ends with `olymp_Fault`. */
struct olymp_reply { int code; const char* word; enum olymp_meaning meaning; };
/* A letter stands for a file: the Input, the Output, the Answer, the Feedback folder, what an interactor Writes,
   and the pipes on which a manager Receives and Sends. */
struct olymp_protocol {
    const char* arguments;
    char on_stdin;
    const struct olymp_reply* replies;
    enum olymp_meaning other_word;
    enum olymp_place message;
    int right, wrong, is_validator, has_partly_correct, writes_scores;
};
/* What the judge's further arguments mean. The first row is for all that no other has. */
struct olymp_row { const char* key; int takes_partial; double worth; const char* arguments[@ARGUMENTS@]; };
struct olymp_file { const char* name; size_t size; const char* bytes; };

@DATA@

static char olymp_scratch[4096], olymp_said[1 << 16], olymp_printed[1 << 16];
static const char* olymp_paths[128];
static const char olymp_spaces[] = " \t\r\n";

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

/* Reads a file that the program left, if it did. Of a long one, it takes the start or the end, as `whence` says. */
static int olymp_read(const char* name, char* text, long room, int whence) {
    FILE* file = fopen(name, "rb");
    if (!file) return 0;
    if (whence == SEEK_END && fseek(file, 1 - room, SEEK_END)) rewind(file);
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

static const char* olymp_next_line(const char* text) {
    const char* end = strchr(text, '\n');
    return end ? end + 1 : "";
}

static int olymp_is_line_end(const char* text) {
    return strchr("\n", text[strspn(text, " \t\r")]) != NULL;
}

static int olymp_is_number_line(const char* line) {
    char* end;
    strtod(line, &end);
    return !olymp_is_line_end(line) && end != line && olymp_is_line_end(end);
}

static double olymp_number(const char* text) {
    char* end;
    double number = strtod(text, &end);
    olymp_require(end != text && strchr(olymp_spaces, *end) && number >= 0,
                  "the jury's program gave no number from 0 where one is due");
    return number;
}

static double olymp_points(const char* text) {
    double points = olymp_number(text);
    olymp_require(olymp_whole > 0, "the jury's program gave points, for which this package has no scale");
    return points / olymp_whole;
}

/* The part of the test that the output earns, from 0 to 1. */
static double olymp_share_by(enum olymp_meaning meaning) {
    const char *printed = olymp_printed + strspn(olymp_printed, olymp_spaces), *line, *found = "";
    size_t word_length = strcspn(printed, olymp_spaces);
    const struct olymp_reply* reply;
    char score[100];
    switch (meaning) {
    case olymp_Right:
        return 1;
    case olymp_Wrong:
    case olymp_Malformed:
        return 0;
    case olymp_RightWithScoreFiles:
        if (olymp_read("score.txt", score, sizeof score, SEEK_SET)) return olymp_points(score);
        return olymp_read("score_multiplier.txt", score, sizeof score, SEEK_SET) ? olymp_number(score) : 1;
    case olymp_LoggedPoints:
        line = olymp_line(olymp_said, "points ");
        return olymp_points(line ? line : olymp_said);
    case olymp_PrintedShare:
        if (!olymp_talks) return olymp_number(olymp_is_number_line(printed) ? printed : "");
        for (line = olymp_said; *line; line = olymp_next_line(line))
            if (olymp_is_number_line(line)) found = line;
        return olymp_number(found);
    case olymp_PrintedWord:
        for (reply = olymp_inner.replies; reply->meaning != olymp_Fault; reply++)
            if (reply->word && strlen(reply->word) == word_length && !strncmp(reply->word, printed, word_length))
                return olymp_share_by(reply->meaning);
        return olymp_share_by(word_length ? olymp_inner.other_word : olymp_Fault);
    case olymp_PointsInSecondWord:
        return olymp_points(printed + word_length);
    case olymp_PercentInThirdLine:
        if (!olymp_is_line_end(printed + word_length)) return 0;
        line = olymp_next_line(olymp_next_line(printed));
        return line[strspn(line, olymp_spaces)] ? olymp_number(line) / 100 : 1;
    default:
        olymp_require(0, "the jury's program gave no verdict");
        return 0;
    }
}

static double olymp_share(int status) {
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -2;
    const struct olymp_reply* reply = olymp_inner.replies;
    while (reply->meaning != olymp_Fault && reply->code != code) reply++;
    if (olymp_inner.is_validator) return reply->meaning == olymp_Right;
    /* C and C++ crash by a signal. Python exits with 1, as a rejection does, after it has named a line. */
    olymp_require(code >= 0 && !(code == 1 && olymp_interpreter && olymp_line(olymp_said, "  File \"")),
                  "the jury's program crashed");
    if (olymp_inner.has_partly_correct && olymp_line(olymp_said, "partially correct")) return 0;
    if (olymp_inner.message == olymp_FeedbackFolder) olymp_read("judgemessage.txt", olymp_said, sizeof olymp_said, SEEK_END);
    if (olymp_inner.message == olymp_SecondPrintedLine) strcpy(olymp_said, olymp_printed);
    return olymp_share_by(reply->meaning);
}

static void olymp_report(double share, const struct olymp_row* row) {
    const char* feedback = olymp_paths['f'];
    char* end;
    olymp_require(share <= 1 + 1e-9, "the jury's program gave more than all the points");
    share = share >= 1 - 1e-9 ? 1 : row->takes_partial ? share : 0;
    while ((end = strchr(olymp_said, '\n'))) *end = ' ';
    if (olymp_outer.replies->meaning == olymp_PrintedShare) {
        /* Contestants see this message, so it is not the checker's own. */
        printf("%.12g\n", share), fflush(stdout);
        fprintf(stderr, "translate:%s\n", share == 1 ? "success" : share > 0 ? "partial" : "wrong");
    } else if (feedback) {
        if (*olymp_said) fprintf(olymp_create(feedback, "judgemessage.txt"), "%s\n", olymp_said);
        if (share > 0 && olymp_outer.writes_scores)
            fprintf(olymp_create(feedback, "score.txt"), "%.12g\n", share * row->worth);
        else if (share > 0 && share < 1)
            fprintf(olymp_create(feedback, "score_multiplier.txt"), "%.12g\n", share);
    } else if (share > 0 && share < 1) {
        fprintf(stderr, "points %.12g %s\n", share * row->worth, olymp_said), olymp_exit(7);
    } else {
        fprintf(stderr, "%s%s\n", olymp_outer.is_validator ? "" : share ? "ok " : "wrong answer ", olymp_said);
    }
    olymp_exit(share > 0 ? olymp_outer.right : olymp_outer.wrong);
}

static void olymp_redirect(int stream, const char* path, int flags) {
    int file = open(path, flags, 0600);
    if (file < 0 || dup2(file, stream) < 0) perror(path), _exit(127);
    close(file);
}

/* CMS lets a manager write only in the last two of these places. */
static void olymp_make_scratch(void) {
    const char* places[] = {getenv("TMPDIR"), "/tmp", ".", "/dev/shm", "/box"};
    const struct olymp_file* file;
    int index;
    for (index = 0; index < 5 && !*olymp_scratch; index++) {
        char* made = places[index] ? mkdtemp(olymp_join(olymp_absolute(places[index]), "/", "olymp-XXXXXX")) : NULL;
        if (made) snprintf(olymp_scratch, sizeof olymp_scratch, "%s", made);
    }
    olymp_require(*olymp_scratch && !chdir(olymp_scratch), "cannot make a temporary folder");
    for (file = olymp_files; file->name; file++) {
        FILE* copy = olymp_create(".", file->name);
        olymp_require(fwrite(file->bytes, 1, file->size, copy) == file->size && !fclose(copy), "the disk is full");
    }
}
