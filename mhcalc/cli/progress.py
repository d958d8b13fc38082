"""Signs of life on standard error during a long run. A short run shows nothing."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from mhcalc.exact.progress import Progress, reporting

#: Seconds before the first report, and between reports: in a terminal, and in a log.
TERMINAL_PACE = 2.0, 0.25
LOG_PACE = 10.0, 10.0


@contextmanager
def progress_shown(quiet: bool = False) -> Iterator[None]:
    """Report the time taken and how far the solver has got. A terminal gets one changing line."""
    stream, started, finished = sys.stderr, time.monotonic(), threading.Event()
    terminal = stream.isatty()
    latest: list[Progress | str] = ["Working"]

    def keep(progress: Progress) -> None:
        latest[0] = progress

    def tick() -> None:
        wait, pace = TERMINAL_PACE if terminal else LOG_PACE
        width = 0
        while not quiet and not finished.wait(wait):
            line = f"{latest[0]} ({time.monotonic() - started:.0f} s; Ctrl-C stops it)"
            width, wait = max(width, len(line)), pace
            stream.write(f"\r{line:{width}}" if terminal else line + "\n")
            stream.flush()
        if terminal and width:
            stream.write("\r" + " " * width + "\r")
            stream.flush()

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        with reporting(keep):
            yield
    finally:
        finished.set()
        clock.join()
