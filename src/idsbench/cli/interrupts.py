"""Ctrl-C, and a scheduler's polite kill, both stop the workers and mark the runs."""

import signal
import threading
import traceback
from types import FrameType

SWALLOWING = ("_raw_object_cache", "__del__")
"""Python drops what is raised in LLVM's callbacks and in finalisers, and the job would go on."""


def handle_interrupts() -> None:
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                signal.signal(number, _interrupt)


def _interrupt(number: int, frame: FrameType | None) -> None:
    if not any(f.f_code.co_name.startswith(SWALLOWING) for f, _ in traceback.walk_stack(frame)):
        raise KeyboardInterrupt
    threading.Timer(0.01, signal.raise_signal, [number]).start()
