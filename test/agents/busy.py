"""Run by gunicorn, and profiled by pyroscope-io in each worker. See agents.test.mjs for what it prints."""

import os
import threading
import time

import pyroscope  # type: ignore[import-untyped]


def busy_work(until: float) -> None:
    while time.thread_time() < until:
        total = 0
        for i in range(20000):
            total += i * i


def work() -> None:
    for _ in range(240):
        start, used = time.monotonic(), time.thread_time()
        busy_work(used + 0.025)
        busy = time.monotonic() - start
        os.write(1, f"{time.thread_time() - used} {busy}\n".encode())
        time.sleep(max(0, 0.5 - busy))


def application(*_: object) -> None:
    """Gunicorn needs one, but no request comes."""


pyroscope.configure(
    server_address=os.environ["PYROSCOPE_SERVER_ADDRESS"],
    application_name=os.environ["PYROSCOPE_APPLICATION_NAME"],
    tags={"pod": "shared"},
)
threading.Thread(target=work, daemon=True).start()
