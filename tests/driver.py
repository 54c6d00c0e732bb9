"""Drives the real command, in this process or in one of its own."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from idsbench.cli import main

COMMAND = [sys.executable, "-m", "idsbench"]
SMALL = ("dataset.rows=1500", "model=cart")


@dataclass
class Done:
    code: int
    out: str
    err: str

    def fails_with(self, *words):
        assert self.code == 1, self.out
        assert "Traceback" not in self.err, self.err
        assert self.err.count("Error:") == 1, self.err
        for word in words:
            assert word in self.err


class Bench:
    def __init__(self, output_dir, capsys):
        self.output_dir, self.capsys = output_dir, capsys

    def line(self, verb, *arguments):
        where = (
            f"output_dir='{self.output_dir}'"
            if verb == "run"
            else f"--output-dir={self.output_dir}"
        )
        return [verb, *map(str, arguments), where]

    def __call__(self, verb, *arguments):
        self.capsys.readouterr()
        code = main(self.line(verb, *arguments))
        return Done(code, *self.capsys.readouterr())

    def ok(self, verb, *arguments):
        done = self(verb, *arguments)
        assert done.code == 0, done.out + done.err
        return done

    def run(self, *arguments):
        self.ok("run", *arguments)
        return self.runs()[0]

    def spawn(self, verb, *arguments, **options):
        line = [*COMMAND, *self.line(verb, *arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(line, **pipes, **options)

    def apart(self, verb, *arguments, **options):
        with self.spawn(verb, *arguments, **options) as process:
            try:
                out, err = process.communicate(timeout=400)
            finally:
                process.kill()
        return Done(process.returncode, out, err)

    def runs(self, status=None):
        from idsbench.tracking.store import open_store

        return [r for r in open_store(self.output_dir).runs() if status in (None, r.info.status)]

    def files(self, run):
        return Path(self.output_dir) / "artifacts" / run.info.run_id / "artifacts"

    def audit(self, run):
        return json.loads((self.files(run) / "audit.json").read_text("utf-8"))


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
