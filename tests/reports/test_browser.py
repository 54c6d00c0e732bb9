import os
import shutil
import subprocess

import pytest
from tables import custom, flows

MARKUP = "<img src=x onerror=document.write(6*7111)>"


def test_a_browser_shows_users_text_as_text_and_finds_the_figures(bench, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    bench.run(
        *custom(tmp_path / "f.csv", flows().rename(columns={"label": MARKUP}))[:2],
        f"dataset.label='{MARKUP}'",
        "model=cart",
    )
    bench.ok("report", "--out", page := tmp_path / "report.html")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [chromium, *(f"--{flag}" for flag in flags.split())]
    command += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'profile'}"]
    shown = subprocess.run(
        [*command, page.as_uri()], capture_output=True, text=True, timeout=120, check=True
    ).stdout
    assert "&lt;img src=x" in shown and "42666" not in shown
    assert shown.count("<img") == shown.count('src="data:image/png') > 0
