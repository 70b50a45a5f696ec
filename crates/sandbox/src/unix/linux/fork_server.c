/* Linked into C and C++ programs, so that a supervisor can fork one that has started. `fork_server.rs` is the other
   side. It is compiled as either language, and calls nothing by name, since a program may reuse any name of the C
   library. In a program that is started in the usual way, its first call fails and it does nothing more. */

enum { CLONE = 56, EXIT_GROUP = 231, ASK = 0x8800, FORK = 0x8011 };

static long system_call(long number, long argument) {
    long result;
    __asm__ volatile("syscall" : "=a"(result) : "a"(number), "D"(argument), "S"(0L) : "rcx", "r11", "memory");
    return result;
}

/* The priority puts it after the C library and the sanitizers, and before all of the program's own constructors. */
__attribute__((constructor(100))) static void serve(void) {
    long child;
    if (system_call(CLONE, ASK) != 0) return;
    do {
        child = system_call(CLONE, FORK);
    } while (child > 0);
    if (child < 0 || system_call(CLONE, ASK) != 0) system_call(EXIT_GROUP, 1);
}
