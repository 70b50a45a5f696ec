// Does what the first word of its input says. `actor.py` knows the same words.
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

std::string first_word() {
    std::ios::sync_with_stdio(false);
    std::string word;
    std::cin >> word;
    return word;
}

// A fork that came after this constructor would never see its own input.
std::string verb = first_word();
int runs = 0;

int main() {
    std::string word;
    std::cin >> word;
    if (verb == "say") std::cout << word << ++runs;
    if (verb == "exit") std::cerr << "leaving", exit(std::stoi(word));
    if (verb == "abort") abort();
    if (verb == "index") std::cout << std::vector<int>(3).at(std::stoi(word));
    if (verb == "read") std::cout << (std::ifstream(word) >> word ? word : "nothing");
    if (verb == "write") std::cout << (std::ofstream(word) << "written" ? "allowed" : "denied");
    if (verb == "append") fcntl(1, F_SETFL, O_APPEND);
    if (verb == "flags") std::cout << (fcntl(1, F_GETFL) & O_APPEND);
    if (verb == "thread") std::thread([] { std::cout << "threaded"; }).join();
    if (verb == "fork") {
        int child = fork();
        if (child == 0) _exit(0);
        std::cout << (child > 0 && wait(nullptr) > 0 ? "allowed" : "denied");
    }
    if (verb == "kill") std::cout << (kill(std::stoi(word), SIGKILL) == 0 ? "allowed" : "denied");
    if (verb == "parent") std::cout << getppid();
    if (verb == "start") std::cout << (getsid(0) == getpid() ? "cold" : "forked");
    if (verb == "sleep") pause();
    while (verb == "flood") std::cout << std::string(1000, 'x');
    for (std::vector<std::string> kept; verb == "grow";) kept.emplace_back(1 << 20, 'x');
    for (volatile bool is_spinning = verb == "spin"; is_spinning;) {}
}
