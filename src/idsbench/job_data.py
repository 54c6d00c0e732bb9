"""A job's dataset and its split."""

from idsbench import CONF_DIR
from idsbench.balancing.balancer import Balancer
from idsbench.datasets import load_dataset
from idsbench.datasets.dataset import Dataset
from idsbench.errors import UserError
from idsbench.protocols import cross
from idsbench.protocols.folds import Split, checked_level, split_dataset
from idsbench.settings.job import Job
from idsbench.yaml_file import read_mapping


def read_dataset(job: Job) -> Dataset:
    protocol, settings = job.protocol, job.config["dataset"]

    def load(settings: dict[str, object]) -> Dataset:
        return load_dataset(
            settings,
            data_dir=job.data_dir,
            cache_dir=job.cache_dir,
            threads=job.threads,
            without_parts=protocol.unused_parts,
        )

    if protocol.split != "cross":
        return load(settings)
    other = CONF_DIR / "dataset" / f"{protocol.test_dataset}.yaml"
    if not other.is_file():
        choices = ", ".join(sorted(path.stem for path in other.parent.glob("*.yaml")))
        raise UserError(f"eval.test_dataset={protocol.test_dataset} is not one of {choices}.")
    shared = {key: settings.get(key) for key in ("max_rows", "max_rows_per_class", "download")}
    own = read_mapping(other) | shared | {"path": protocol.test_path}
    train = load(settings)
    return cross.join(train, load(own), checked_level(train, settings["level"]))


def split_rows(job: Job, dataset: Dataset, balancer: Balancer | None) -> Split:
    early = balancer if job.protocol.select_before_split else None
    return split_dataset(
        dataset,
        job.protocol,
        level=job.config["dataset"]["level"],
        seed=job.seed,
        cache_dir=job.cache_dir,
        select=early.select if early else None,
        select_key=early.key if early else None,
    )
