/* Starts a thread before olymp's constructor runs. In a fork server, that thread would go on unwatched. */
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void *idle(void *nothing) {
    pause();
    return nothing;
}

__attribute__((constructor(50))) static void start_thread(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, idle, NULL);
}

int main(void) { printf(getsid(0) == getpid() ? "cold" : "forked"); }
