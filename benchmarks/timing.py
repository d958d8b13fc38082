"""Timing a call in this process."""

import time


def timed(function, *args, **kwargs):
    """The call's result, and its processor time."""
    start = time.process_time()
    result = function(*args, **kwargs)
    return result, time.process_time() - start
