"""A warm interpreter: forks a fresh process for each run of a program.

With no arguments it serves all of the jury's programs, and `warm.rs` is the other side. Otherwise it serves the one
program that they name, and `fork_server.rs` is.
"""

import sys

# The current folder, from which nothing may be imported.
del sys.path[0]
# What an interpreter has imported when it starts a program in the usual way.
COLD_MODULES = set(sys.modules)

import atexit
import builtins
import ctypes
import gc
import os
import types
import weakref
from importlib.machinery import SourceFileLoader

# Every module that is loaded makes a fork slower.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

LANDLOCK_RESTRICT_SELF = 446
# How deep this file is in the stack when the program begins.
OWN_FRAMES = 3
# What generators and checkers usually import. `random` seeds itself anew in each forked process.
PRELOADED = "bisect collections functools heapq itertools math random re string"
# Importing one of these prints nothing, reads no input and starts no thread, so it makes no difference when it is done.
QUIET_MODULES = f"{PRELOADED} array cmath copy dataclasses datetime decimal enum fractions operator queue statistics"
QUIET_MODULES += " struct threading typing"

system_call = ctypes.PyDLL(None).syscall


def keep_a_spare_ready() -> int:
    """Returns only in a spare process, with the pipe on which it says that it has taken its request."""
    while True:
        from_spare, to_interpreter = os.pipe()
        parent = os.fork()
        if parent == 0:
            spare = os.fork()
            if spare == 0:
                os.close(from_spare)
                return to_interpreter
            # Its parent exits at once, so that the supervisor adopts it.
            os.write(to_interpreter, spare.to_bytes(4, "little"))
            os._exit(0)
        os.close(to_interpreter)
        if os.waitpid(parent, 0)[1] != 0:
            os._exit(0)
        os.write(0, os.read(from_spare, 4))
        # Two spares at once could take each other's request.
        if not os.read(from_spare, 1):
            os._exit(0)
        os.close(from_spare)


def enter_request(to_interpreter: int) -> list[str]:
    """Takes on the streams, the folder, the environment and the sandbox of one run, and gives its command."""
    import socket

    requests = socket.socket(fileno=os.dup(1))
    length, descriptors, _, _ = socket.recv_fds(requests, 4, 4)
    if len(descriptors) != 4:
        os._exit(0)
    body = requests.recv(int.from_bytes(length, "little"), socket.MSG_WAITALL)
    os.write(to_interpreter, b"!")
    folder, count, *words = os.fsdecode(body).split("\0")
    for stream in range(3):
        os.dup2(descriptors[stream], stream)
    if system_call(LANDLOCK_RESTRICT_SELF, descriptors[3], 0) != 0:
        os.abort()
    requests.close()
    for descriptor in (*descriptors, to_interpreter):
        os.close(descriptor)
    os.chdir(folder)
    os.environ.update(variable.partition("=")[::2] for variable in words[: int(count)])
    return words[int(count) :]


def reopen_streams() -> None:
    """The old objects remember what their descriptors were when the interpreter started."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        old = getattr(sys, name)
        mode, buffering = ("w" if descriptor else "r"), (1 if name == "stderr" else -1)
        new = open(descriptor, mode, buffering, old.encoding, old.errors, "\n", closefd=False)  # noqa: SIM115
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def forget_modules_if_shadowed(folder: str) -> None:
    """A file beside the program replaces a module of the same name, also for the modules that import that one."""
    preloaded = set(sys.modules) - COLD_MODULES
    if any(name.partition(".")[0] in preloaded for name in os.listdir(folder)):
        for name in preloaded:
            del sys.modules[name]


def compile_file(path: str) -> types.CodeType:
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def new_main_module(path: str) -> None:
    """Only `sys.modules` keeps it."""
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(__file__=path, __cached__=None, __annotations__={}, __builtins__=builtins)
    main.__loader__ = SourceFileLoader("__main__", path)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)


def run(code: "types.CodeType | None") -> int:
    """Gives the exit code."""
    try:
        exec(code or compile_file(sys.argv[0]), vars(sys.modules["__main__"]))  # noqa: S102
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001
        # Without the frame of this function.
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    return 0


def finish(exit_code: int) -> "NoReturn":
    """Does what a program can notice of the interpreter's shutdown, which in full takes longer than a small run."""
    if hasattr(sys.modules.get("threading"), "_shutdown"):
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not (is_flushed(sys.stdout) and is_flushed(sys.stderr)):
        exit_code = 120
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    # This puts an open file before its buffer in the collector's order, so that it is flushed before that is closed.
    gc.collect()
    # The program's objects are finalised while its globals still stand. What outlives that is cleared.
    is_own = {name: str(getattr(module, "__file__", "")).startswith(sys.path[0]) for name, module in new_modules()}
    survivors = [weakref.ref(sys.modules.pop(name)) for name in ["__main__", *filter(is_own.get, is_own)]]
    gc.collect()
    for survivor in filter(None, (survivor() for survivor in survivors)):
        vars(survivor).clear()
    is_flushed(sys.__stdout__)
    is_flushed(sys.__stderr__)
    os._exit(exit_code)


def new_modules() -> list[tuple[str, types.ModuleType]]:
    """Goes from the end, since looking at an old module would copy its page."""
    newest_first = zip(range(len(sys.modules) - known_modules), reversed(sys.modules.items()))
    return [item for _, item in newest_first][::-1]


def is_flushed(stream: "Any") -> bool:
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except (OSError, ValueError, AttributeError):
        return False
    return True


def serve_the_jury() -> None:
    """Returns only in the process of a run."""
    for name in [*PRELOADED.split(), "socket"]:
        __import__(name)
    # Collecting these objects would copy every page that holds one.
    gc.freeze()
    sys.argv = enter_request(keep_a_spare_ready())
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    forget_modules_if_shadowed(sys.path[0])
    reopen_streams()
    new_main_module(sys.argv[0])


def serve_one_program() -> types.CodeType:
    """Returns only in the process of a run."""
    clone, ask, fork = map(int, sys.argv[1].split())
    sys.argv = sys.argv[2:]
    code = compile_file(sys.argv[0])
    for name in QUIET_MODULES.split():
        if name in code.co_names:
            __import__(name)
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    forget_modules_if_shadowed(sys.path[0])
    # The first line of a traced build imports this module of olymp's, which only sets up its tables.
    if "_olymp_trace" in code.co_names:
        __import__("olymp_trace")
    gc.collect()
    gc.freeze()
    # It comes after the freeze, since only the collector can finalise what is in it.
    new_main_module(sys.argv[0])
    child = 1 if system_call(clone, ask, 0, 0, 0, 0) == 0 else -1
    while child > 0:
        child = system_call(clone, fork, 0, 0, 0, 0)
    if child < 0 or system_call(clone, ask, 0, 0, 0, 0) != 0:
        os._exit(1)
    # Python does this by itself only after `os.fork`, which cannot make a child of the supervisor.
    if "random" in sys.modules:
        sys.modules["random"].seed()
    return code


own_module = sys.modules["__main__"]
compiled = None
if len(sys.argv) > 1:
    compiled = serve_one_program()
else:
    serve_the_jury()
known_modules = len(sys.modules)
finish(run(compiled))
