import numba

from idsbench._runtime import kernels as jit


def test_the_clock_stands_still_while_a_kernel_compiles(monkeypatch):
    now = [0.0]
    for clock in ("time.perf_counter", "numba.core.event.timer"):
        monkeypatch.setattr(clock, lambda: now[0])

    def slow_to_compile():
        pass

    @numba.extending.overload(slow_to_compile)
    def _():
        now[0] += 60
        return lambda: None

    with jit.stopwatch() as lap:
        numba.njit(lambda: slow_to_compile())()
        now[0] += 2
    assert now[0] > 60 and lap.seconds == 2
