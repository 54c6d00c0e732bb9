"""A job's dataset and its split."""

from idsbench.balancing.balancer import Balancer
from idsbench.config.composing import composed, plain
from idsbench.config.job import Job
from idsbench.datasets.dataset import Dataset
from idsbench.datasets.loading import load_dataset
from idsbench.splits import cross
from idsbench.splits.sampling import Limits
from idsbench.splits.split import Split, checked_level, split_dataset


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
    other = plain(composed([f"dataset={protocol.test_dataset}"], job.config_dirs))["dataset"]
    own = other | {
        "download": settings.get("download"),
        "path": protocol.test_path or other.get("path"),
    }
    train = load(settings)
    return cross.join(train, load(own), checked_level(train, settings["level"]))


def limits_of(job: Job) -> Limits:
    return Limits(*map(job.config["dataset"].get, ("max_rows", "max_rows_per_class")))


def split_rows(job: Job, dataset: Dataset, balancer: Balancer | None) -> Split:
    early = balancer if job.protocol.select_before_split else None
    settings = job.config["dataset"]
    return split_dataset(
        dataset,
        job.protocol,
        level=settings["level"],
        seed=job.seed,
        limits=limits_of(job),
        published=settings["name"] != "custom" and not settings.get("test_path"),
        cache_dir=job.cache_dir,
        select=early.select if early else None,
        select_key=early.key if early else None,
    )
