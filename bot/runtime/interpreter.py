"""Settings of the process itself, for a few threads that answer in milliseconds."""

import ctypes
import gc
import platform
import sys

from threadpoolctl import threadpool_limits

# An answer gives up the interpreter's lock a hundred times or so, and waits this long for it each
# time while another chat's turn is busy. Python's default is 5 ms.
SWITCH_INTERVAL = 0.0001
M_ARENA_MAX = -8  # from glibc's malloc.h


def tune() -> None:
    """Call it once the libraries are loaded, and before any worker has started."""
    threadpool_limits(1)  # the matrices are small, and idle BLAS threads spin
    sys.setswitchinterval(SWITCH_INTERVAL)
    # The libraries' objects live for good, and a replay makes many that are never garbage.
    gc.freeze()
    gc.set_threshold(20_000)
    if platform.libc_ver()[0] == "glibc":  # or each thread keeps the most that it ever needed
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
