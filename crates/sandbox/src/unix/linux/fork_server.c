/* Linked into C and C++ programs, so that a supervisor can fork one that has started. `fork_server.rs` is the other
   side. It is compiled as either language, and calls nothing of the C library, whose names a program may
   reuse. In a program that is started in the usual way, its first call fails and it does nothing more. */

enum { CLONE = 56, EXIT_GROUP = 231, ASK = 0x8800, FORK = 0x8011 };

static long system_call(long number, long argument) {
    long result;
    __asm__ volatile("syscall" : "=a"(result) : "a"(number), "D"(argument), "S"(0L) : "rcx", "r11", "memory");
    return result;
}

/* Setting up the C++ streams is a good part of a small run, so a server does it for all. These are the constructor and
   the destructor of `std::ios_base::Init`. They count their calls, and are null in a program that has no streams. */
void open_streams(char *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
void flush_streams(char *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
static char has_opened_streams;

__attribute__((destructor(100))) static void finish(void) {
    char unused;
    if (has_opened_streams) flush_streams(&unused);
}

/* The priority puts it after the C library and the sanitizers, and before all of the program's own constructors. */
__attribute__((constructor(100))) static void serve(void) {
    long child;
    if (system_call(CLONE, ASK) != 0) return;
    if (open_streams && flush_streams) {
        char unused;
        open_streams(&unused);
        has_opened_streams = 1;
    }
    do {
        child = system_call(CLONE, FORK);
    } while (child > 0);
    if (child < 0 || system_call(CLONE, ASK) != 0) system_call(EXIT_GROUP, 1);
}
