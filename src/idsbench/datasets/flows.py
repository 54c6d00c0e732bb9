"""New flows, read for a model that is already trained."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from idsbench._runtime.errors import UserError, listed
from idsbench.datasets.dataset import Column, Dataset
from idsbench.datasets.editions.choosing import FileChoice, drop_empty_files, recognised_files
from idsbench.datasets.editions.paths import existing, spec_of
from idsbench.datasets.joining import assemble
from idsbench.datasets.labels import LabelMap
from idsbench.datasets.reading.cache import CachedFile
from idsbench.datasets.spec import Spec
from idsbench.datasets.spec_file import load_spec
from idsbench.datasets.units import flow_meter

METER_LAYOUT = "processed_with_addresses"
"""What the Java CICFlowMeter writes. Its command line leaves the header out."""


def load_flows(
    settings: Mapping[str, Any],
    path: Path,
    columns: Sequence[Column],
    *,
    cache_dir: Path,
    threads: int,
) -> Dataset:
    """Every flow at `path`, in order and with or without labels, for a model that needs `columns`.

    A text column's categories are those of these files, not those in `columns`.
    """
    spec = spec_of(settings)
    if spec.custom:
        from idsbench.datasets.custom.inference import settings_spec

        spec = settings_spec(settings)
    spec = _for_flows(spec, columns)
    choice = recognised_files(existing(path), spec, cache_dir, threads)
    drop_empty_files(choice)
    for file in choice.used:
        if missing := [c.name for c in columns if c.name not in file.summary.columns]:
            problem = f"{file.source.name} lacks what the model needs: {listed(missing)}."
            if spec.custom and not "".join(missing).isascii():
                problem += f" It was read as {spec.encoding}; dataset.encoding names another."
            raise UserError(problem)
    choices = [choice]
    if spec.stack:
        choices = [FileChoice(path, _member_of(f, spec), {f: None}, {}) for f in choice.used]
        choices[0].passed_over = choice.passed_over
    return assemble(settings["name"], spec, choices, threads)


def _for_flows(spec: Spec, columns: Sequence[Column]) -> Spec:
    """`spec` with one more layout, the model's own columns, which have the kinds that it knows."""
    text = [column.name for column in columns if column.categories is not None]
    names = [column.name for column in columns]
    layouts = {"model": names} | ({} if spec.custom else spec.layouts)
    meter = flow_meter()
    if not spec.custom and set(names) <= set(meter.layouts[METER_LAYOUT]):
        layouts.setdefault(METER_LAYOUT, meter.layouts[METER_LAYOUT])
    return replace(
        spec,
        layouts=layouts,
        placeholders=[*spec.placeholders, *meter.placeholders],
        text=[name for name in spec.text if name not in names] + text,
        identifiers=[name for name in spec.identifiers if name not in text]
        + [column.name for column in columns if column.identifier],
        offsets={column.name: column.offset for column in columns if column.offset},
        label_required=False,
    )


def _member_of(file: CachedFile, spec: Spec) -> Spec:
    """Which of the stacked datasets a file is from: by its labels, its layout, then its path."""

    def evidence(member: Spec) -> tuple[int, bool, bool]:
        leaves = map(LabelMap(member).leaf, file.summary.labels)
        return (
            sum(leaf.known for leaf in leaves if leaf),
            file.layout in member.layouts,
            spec.stack[member.name] in str(file.source.path),
        )

    return replace(max(map(load_spec, spec.stack), key=evidence), label_required=False)
