"""Stops Python's start just before the program, and forks a copy for each run. Python loads it as `sitecustomize`.

A copy returns from this module, and the interpreter then opens the program as it always does. So the program finds the
usual `__main__` and stack. `sandbox/template.rs` describes the protocol.
"""

import os
import sys

# Importing `typing` for this would add to every copy.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# From linux/prctl.h.
SET_DEATH_SIGNAL = 1
SET_DUMPABLE = 4
KILL = 9
# The descriptor on which the launcher asks for copies.
CONTROL = 3
# Listing more objects than this would add to a program's time and memory.
MOST_NEW_BLOCKS = 50_000
# From this version on, `has_reached_its_end` has not been checked against the interpreter.
FIRST_UNTRIED_VERSION = (3, 14)


def undo_own_loading() -> "ImportError | None":
    """Takes this file's folder off the path, and loads the `sitecustomize` that it hid. Returns why there is none."""
    folder, _, rest = os.environ["PYTHONPATH"].partition(":")
    os.environ["PYTHONPATH"] = rest
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)
    del sys.modules["sitecustomize"]
    try:
        __import__("sitecustomize")
    except ImportError as error:
        return error
    return None


def has_reached_its_end(program: "dict[str, object]") -> bool:
    """Whether the program with these globals ran past its last line, so that the exit status will be 0."""
    # Python takes `__file__` away after a script, unless that called `exit`, and records an uncaught exception.
    is_script = type(program.get("__loader__")).__name__ == "SourceFileLoader"
    is_over = is_script and "__file__" not in program and "__cached__" not in program
    return is_over and not hasattr(sys, "last_value") and sys.version_info < FIRST_UNTRIED_VERSION


def shorten_ending(exit_at_once: "Callable[[], object]") -> None:
    """Spares a copy the freeing of every object, which would copy every page, unless the program could tell."""
    import atexit
    import gc

    class Marker:
        """The collector no longer lists this once a program has frozen its own objects."""

    def may_have_finalizers() -> bool:
        if sys.getallocatedblocks() > most_blocks:
            return True
        kinds = set(map(type, gc.get_objects()))
        return type(marker) not in kinds or any(hasattr(kind, "__del__") for kind in kinds)

    def end() -> None:
        # A file that is left open is flushed by its finalizer, which runs only in the usual ending.
        if may_have_finalizers():
            gc.unfreeze()
        elif has_reached_its_end(program) and all(vars(sys).get(name) is own for name, own in streams.items()):
            try:
                for stream in streams.values():
                    stream.flush()
            except (OSError, ValueError):
                # The usual ending reports this.
                return
            exit_at_once()

    program, streams = vars(sys.modules["__main__"]), {"stdout": sys.stdout, "stderr": sys.stderr}
    # What is registered first runs last.
    atexit.register(end)
    # From here on the collector visits and lists only newer objects.
    gc.collect()
    gc.freeze()
    marker, most_blocks = Marker(), sys.getallocatedblocks() + MOST_NEW_BLOCKS


def serve() -> None:
    """Returns only in a copy, which then has the streams of its run."""
    # These are imported by most programs, and depend on nothing of a run.
    import collections  # noqa: F401

    known = set(sys.modules)
    import _ctypes
    import _socket

    for name in set(sys.modules) - known:
        del sys.modules[name]
    library = vars(_ctypes)
    prctl, c_exit = (library["dlsym"](library["dlopen"](None), name) for name in ("prctl", "exit"))

    def control_process(option: int, value: int) -> None:
        if library["call_function"](prctl, (option, value, 0, 0, 0)) != 0:
            os._exit(1)

    def receive(socket: _socket.socket, count: int) -> "list[int]":
        _, extras, _, _ = socket.recvmsg(1, _socket.CMSG_SPACE(4 * count))
        if not extras:
            os._exit(0)
        return list(memoryview(extras[0][2]).cast("i"))

    # From here on no program can read or write this process's memory.
    control_process(SET_DUMPABLE, 0)
    shorten_ending(lambda: library["call_function"](c_exit, (0,)))
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, CONTROL)
    while True:
        control.send(b".")
        [channel] = receive(control, 1)
        between = os.fork()
        if between == 0:
            break
        os.close(channel)
        os.waitpid(between, 0)

    # Once the process in between has ended, the copy is the launcher's child, and this one learns nothing of it.
    control.close()
    copy = os.fork()
    if copy != 0:
        os.write(channel, b"%d" % copy)
        os._exit(0)
    own = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, channel)
    for number, stream in enumerate(receive(own, 3)):
        os.dup2(stream, number)
        os.close(stream)
    own.close()
    control_process(SET_DEATH_SIGNAL, KILL)
    control_process(SET_DUMPABLE, 1)


missing = undo_own_loading()
try:
    serve()
except BaseException:  # noqa: BLE001
    # Python would report this and go on to the program.
    os._exit(1)
if missing:
    raise missing
