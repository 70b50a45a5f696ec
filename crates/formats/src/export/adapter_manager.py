"""Runs a jury's program in this process, and then starts the adapter in its place with the program's exit code."""

import atexit
import contextlib
import gc
import io
import os
import select
import signal
import stat
import sys
import traceback
import types
from typing import NoReturn

ADAPTER, CODE_VARIABLE, SOURCE = sys.argv[1:4]
SECONDS_BETWEEN_LOOKS = 0.1


def end(code: object) -> NoReturn:
    signal.setitimer(signal.ITIMER_REAL, 0)
    os.environ[CODE_VARIABLE] = str(code & 255 if isinstance(code, int) else code)
    os.execv(ADAPTER, [ADAPTER])


def is_ready(stream: int, event: int) -> bool:
    poll = select.poll()
    poll.register(stream, event)
    return any(events & event for _, events in poll.poll(0))


def has_solution_ended() -> bool:
    return is_ready(0, select.POLLHUP)


def drop_unread_output(_signal: int, _frame: object) -> None:
    if has_solution_ended() and not is_ready(1, select.POLLOUT):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def let_solution_leave() -> None:
    """A solution may end without reading all that it is told, and Python would raise an error at the next write.

    So the pipe gets a second reader, which never reads. If the pipe then fills up, the rest is dropped.
    """
    with contextlib.suppress(PermissionError):
        os.open("/proc/self/fd/1", os.O_RDONLY | os.O_NONBLOCK)
    signal.signal(signal.SIGALRM, drop_unread_output)
    signal.setitimer(signal.ITIMER_REAL, SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_LOOKS)


def run(program: types.ModuleType) -> object:
    try:
        with open(SOURCE, "rb") as source:
            compiled = compile(source.read(), sys.argv[0], "exec")
        exec(compiled, vars(program))  # noqa: S102
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        print(request.code, file=sys.stderr)
        return 1
    except Exception as error:  # noqa: BLE001
        # CMS scores no test of a submission if the manager fails, so a solution that crashed must not cause that.
        if isinstance(error, EOFError) and has_solution_ended():
            return "no reply"
        traceback.print_exc()
        return 1
    return 0


def shut_down() -> None:
    """Does what Python would do at its own exit."""
    atexit._run_exitfuncs()
    for thing in gc.get_objects():
        if isinstance(thing, io.IOBase):
            with contextlib.suppress(OSError, ValueError):
                thing.flush()


def main() -> NoReturn:
    del sys.argv[:4]
    if stat.S_ISFIFO(os.fstat(1).st_mode):
        let_solution_leave()
    vars(os)["_exit"] = end
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__ = sys.argv[0]
    code = run(program)
    shut_down()
    end(code)


main()
