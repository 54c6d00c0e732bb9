"""Jobs that reach one store at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from idsbench.tracking import lifecycle, logbook
from idsbench.tracking.store import open_store

JOBS = 4


def test_parallel_jobs_all_register_a_new_dataset(bench):
    store, together = open_store(bench.output_dir), Barrier(JOBS, timeout=60)
    names = [f"flows {number}" for number in range(10)]

    def job(name):
        with lifecycle.tracked_run(store, name, {}, {}) as run_id:
            together.wait()
            logbook.log_dataset(store, run_id, name, "fingerprint")

    with ThreadPoolExecutor(JOBS) as pool:
        for name in names:
            list(pool.map(job, [name] * JOBS))
    logged = [run.inputs.dataset_inputs[0].dataset.name for run in bench.runs("FINISHED")]
    assert sorted(logged) == sorted(names * JOBS)
