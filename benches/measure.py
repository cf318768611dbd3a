"""What a command costs. It needs Linux or macOS."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from typing import NamedTuple


class Cost(NamedTuple):
    status: int
    cpu: float
    wall: float
    megabytes: float


def measure(words: Iterable[object], *, shows_errors: bool = True) -> Cost:
    """Runs a command without its output. The times are in seconds, and the memory is its peak."""
    began, errors = time.monotonic(), None if shows_errors else subprocess.DEVNULL
    child = subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL, stderr=errors)
    _, status, usage = os.wait4(child.pid, 0)
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(status, usage.ru_utime + usage.ru_stime, time.monotonic() - began, megabytes)
