"""Runs a jury's program in this process, and then starts the adapter in its place with the program's exit code."""

import atexit
import contextlib
import gc
import io
import os
import select
import sys
import traceback
import types
from typing import Any, NoReturn

ADAPTER, CODE_VARIABLE, SOURCE = sys.argv[1:4]


class ToSolution(io.FileIO):
    """A solution may end without reading all that it is told. The rest is dropped."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def end(code: object) -> NoReturn:
    os.environ[CODE_VARIABLE] = str(code & 255 if isinstance(code, int) else code)
    os.execv(ADAPTER, [ADAPTER])


def has_solution_ended() -> bool:
    poll = select.poll()
    poll.register(0, select.POLLIN)
    return poll.poll(0) == [(0, select.POLLHUP)]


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
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(ToSolution(1, "w", closefd=False)), sys.stdout.encoding)
    vars(os)["_exit"] = end
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__ = sys.argv[0]
    code = run(program)
    shut_down()
    end(code)


main()
