"""Stops Python's start just before the program, and forks a copy for each run. Python loads it as `sitecustomize`.

A copy returns from this module, and the interpreter then opens the program as it always does. So the program finds the
usual `__main__`, stack and way of ending. `sandbox/template.rs` describes the protocol.
"""

import os
import sys

# From linux/prctl.h.
SET_DEATH_SIGNAL = 1
SET_DUMPABLE = 4
KILL = 9
# The descriptor on which the launcher asks for copies.
CONTROL = 3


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


def serve() -> None:
    """Returns only in a copy, which then has the streams of its run."""
    # These are imported by most programs, and depend on nothing of a run.
    import collections  # noqa: F401
    import gc

    known = set(sys.modules)
    import _ctypes
    import _socket

    for name in set(sys.modules) - known:
        del sys.modules[name]
    library = vars(_ctypes)
    prctl = library["dlsym"](library["dlopen"](None), "prctl")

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
    # Each copy would otherwise soon do this itself. Freezing is no option: a file that is left open would not be flushed.
    gc.collect()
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
