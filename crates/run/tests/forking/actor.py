"""Does what the first word of its input says. `actor.cpp` knows the same words."""

import fcntl
import math
import os
import random
import signal
import sys
import threading

verb, word, *_ = [*input().split(), ""]
# Only the end of the program flushes this.
output = open(1, "w", closefd=False)  # noqa: SIM115


def say(what: object) -> None:
    output.write(str(what))


try:
    if verb == "say":
        vars(math)["runs"] = vars(math).get("runs", 0) + 1
        say(f"{word}{vars(math)['runs']}")
    elif verb == "exit":
        sys.stderr.write("leaving")
        sys.exit(int(word))
    elif verb == "abort":
        os.abort()
    elif verb == "index":
        say([0, 0, 0][int(word)])
    elif verb == "read":
        with open(word) as file:
            say(file.read().split()[0])
    elif verb == "write":
        with open(word, "w") as file:
            file.write("written")
        say("allowed")
    elif verb == "append":
        fcntl.fcntl(1, fcntl.F_SETFL, os.O_APPEND)
    elif verb == "flags":
        say(fcntl.fcntl(1, fcntl.F_GETFL) & os.O_APPEND)
    elif verb == "thread":
        threading.Thread(target=say, args=["threaded"]).start()
    elif verb == "fork":
        if os.fork() == 0:
            os._exit(0)
        os.wait()
        say("allowed")
    elif verb == "kill":
        os.kill(int(word), signal.SIGKILL)
        say("allowed")
    elif verb == "parent":
        say(os.getppid())
    elif verb == "start":
        say("cold" if os.getsid(0) == os.getpid() else "forked")
    elif verb == "draw":
        say(random.getrandbits(64))
    elif verb == "sleep":
        signal.pause()
except OSError:
    say("nothing" if verb == "read" else "denied")

while verb == "flood":
    say("x" * 1000)
kept = []
while verb == "grow":
    kept.append(b"x" * (1 << 20))
while verb == "spin":
    pass
