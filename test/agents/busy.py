"""Profiled by pyroscope-io. See agents.test.mjs for what it prints."""

import os
import time

import pyroscope  # type: ignore[import-untyped]


def busy_work(until: float) -> None:
    while time.thread_time() < until:
        total = 0
        for i in range(20000):
            total += i * i


pyroscope.configure(
    server_address=os.environ["PYROSCOPE_SERVER_ADDRESS"],
    application_name=os.environ["PYROSCOPE_APPLICATION_NAME"],
)
for _ in range(240):
    start, used = time.monotonic(), time.thread_time()
    busy_work(used + 0.05)
    busy = time.monotonic() - start
    time.sleep(max(0, 0.5 - busy))
    print(time.thread_time() - used, busy, time.monotonic() - start, flush=True)
