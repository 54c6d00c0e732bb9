"""Finds the runs behind a preset's job."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from idsbench.config.composing import composed
from idsbench.config.job import GROUPS, as_param, flatten
from idsbench.config.roles import Role, is_neutral, role_of
from idsbench.reports.preset_file import PresetJob
from idsbench.reports.series import Series


@dataclass(frozen=True)
class Match:
    series: Series
    differences: list[str]
    """The runs' settings that are not the preset's, as `key=value`."""


@dataclass
class Matcher:
    series: list[Series]
    """Newest first."""
    config_dirs: Sequence[Path]
    _defaults: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)

    def matches(self, job: PresetJob, keys: Sequence[str]) -> list[Match]:
        """The series with the job's four choices and its values of `keys`, closest first."""
        wanted = {key: as_param(job[key]) for key in (*GROUPS, *keys) if key in job}
        found = [
            Match(series, self._differences(job, series))
            for series in self.series
            if wanted.items() <= series.params.items()
        ]
        return sorted(
            found,
            key=lambda m: (m.series.outdated, bool(m.differences), bool(m.series.partial_data)),
        )

    def _differences(self, job: PresetJob, series: Series) -> list[str]:
        # The `overrides` tag cannot tell: one may repeat a default, and a file may have changed.
        settings: dict[str, Any] = {}
        for group in GROUPS:
            settings |= self._composed(group, job[group])
        settings |= job
        expected = {key: as_param(value) for key, value in settings.items()}
        return [
            f"{key}={series.params.get(key, 'unset')}"
            for key in sorted(expected.keys() | series.params.keys())
            if role_of(key) in Role.SCORES and expected.get(key) != series.params.get(key)
            if key in series.params or not is_neutral(key, settings)
        ]

    def _composed(self, group: str, choice: str) -> dict[str, Any]:
        """Once for each file, since composing every job would take seconds."""
        if (group, choice) not in self._defaults:
            config = composed([f"{group}={choice}"], self.config_dirs)
            values = OmegaConf.to_container(config[group], resolve=True)
            self._defaults[group, choice] = flatten({group: values})
        return self._defaults[group, choice]
