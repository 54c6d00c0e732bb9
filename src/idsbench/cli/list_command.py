"""`idsbench list`: the choices of each config group, described by their files' first comment."""

from collections.abc import Sequence
from pathlib import Path

from idsbench import CONF_DIR
from idsbench._runtime.errors import UserError
from idsbench._runtime.plain_text import terminal_text
from idsbench.cli.terminal import out

GROUPS = ("dataset", "balancing", "model", "eval", "experiment")


def main(group: str | None, config_dir: Sequence[Path]) -> None:
    if lacking := [folder for folder in config_dir if not folder.is_dir()]:
        raise UserError(f"--config-dir names {lacking[0]}, which is no folder.")
    for shown in [group] if group else GROUPS:
        files = {
            path.relative_to(folder / shown).with_suffix("").as_posix(): path
            for folder in (*config_dir, CONF_DIR)  # Hydra prefers the shipped file of a name
            for path in (folder / shown).rglob("*.yaml")
        }
        out.print(shown, style="bold")
        for name in sorted(files, key=lambda name: (name.count("/"), name)):
            lines = files[name].read_text("utf-8-sig", "replace").splitlines()
            about = next((x[2:] for x in lines if x.startswith("# ") and "@package" not in x), "")
            out.print(terminal_text(f"  {name:{max(map(len, files))}}  {about}"))
        out.print()
