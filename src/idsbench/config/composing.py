"""From overrides to a checked job, through the shipped configs and the user's own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_dir
from hydra.core.global_hydra import GlobalHydra
from omegaconf import DictConfig, OmegaConf

from idsbench import CONF_DIR
from idsbench._runtime.errors import UserError
from idsbench.config.hydra_errors import rewording_config_errors
from idsbench.config.job import GROUPS, Job, check_config
from idsbench.config.roles import Role, role_of


def composed(overrides: Sequence[str], config_dirs: Sequence[Path] = ()) -> DictConfig:
    """With Hydra's own settings under `hydra`. Works within a job, or another Hydra program."""
    folders = ",".join(f'"file://{path.resolve().as_posix()}"' for path in config_dirs)
    overrides = [*overrides, f"hydra.searchpath=[{folders}]"]
    state = GlobalHydra.instance()
    outer, state.hydra = state.hydra, None
    try:
        with rewording_config_errors(), initialize_config_dir(str(CONF_DIR), version_base="1.3"):
            return compose("config", overrides, return_hydra_config=True)
    finally:
        GlobalHydra.instance().hydra = outer


def plain(config: DictConfig) -> dict[str, Any]:
    """Resolved, and without Hydra's own settings."""
    own = OmegaConf.masked_copy(config, [str(key) for key in config if key != "hydra"])
    if missing := OmegaConf.missing_keys(own):
        raise UserError(f"Give a value for {', '.join(sorted(missing))}.")
    values: Any = OmegaConf.to_container(own, resolve=True)
    return values


def checked_job(config: dict[str, Any], hydra: Any, cores: int) -> Job:
    check_config(config)
    last = {override.partition("=")[0].lstrip("+~"): override for override in hydra.overrides.task}
    sources = (Path(s.path) for s in hydra.runtime.config_sources if s.schema == "file")
    return Job(
        config,
        choices={group: str(hydra.runtime.choices.get(group)) for group in GROUPS},
        overrides=tuple(
            last[key].lstrip("+") for key in sorted(last) if role_of(key) in Role.RESULT
        ),
        threads=config["threads"] or cores,
        config_dirs=tuple(folder for folder in sources if folder != CONF_DIR),
    )
