import subprocess
import sys

PROGRAM = """
import signal, time
from llvmlite.binding.executionengine import ExecutionEngine
from idsbench.cli.interrupts import handle_interrupts
import numba

notify = ExecutionEngine._find_module_ptr
def interrupted(*arguments):
    ExecutionEngine._find_module_ptr = notify
    signal.raise_signal(signal.SIGTERM)
    return notify(*arguments)

handle_interrupts()
ExecutionEngine._find_module_ptr = interrupted
try:
    numba.njit(lambda x: x + 1)(1)
    for _ in range(200):
        time.sleep(0.05)
except KeyboardInterrupt:
    print("stopped")
"""


def test_an_interrupt_inside_llvms_callback_is_not_lost():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("stopped\n", "")
