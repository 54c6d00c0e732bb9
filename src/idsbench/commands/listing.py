"""`idsbench list`: the choices of each config group, described by their files' first comment."""

from idsbench import CONF_DIR
from idsbench.console import out


def main() -> None:
    for group in ("dataset", "balancing", "model", "eval", "experiment"):
        folder = CONF_DIR / group
        files = sorted(folder.rglob("*.yaml"), key=lambda path: (len(path.parts), path.parts))
        names = [path.relative_to(folder).with_suffix("").as_posix() for path in files]
        out.print(group, style="bold")
        for name, path in zip(names, files, strict=True):
            lines = path.read_text("utf-8").splitlines()
            about = next((x[2:] for x in lines if x.startswith("# ") and "@package" not in x), "")
            out.print(f"  {name:{max(map(len, names))}}  {about}")
        out.print()
