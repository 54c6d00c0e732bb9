"""The one place that imports TensorFlow and Keras: quietly, and set up for repeatable sums."""

import os
from contextlib import suppress
from importlib.util import find_spec

from idsbench._runtime.errors import UserError

# All are read at import.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("KERAS_BACKEND", "tensorflow")
# Left alone, both follow the CPU's model, and with them the order of sums and so the weights.
# TensorFlow multiplies matrices with oneDNN even where its other oneDNN operations are off.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
os.environ.setdefault("ONEDNN_MAX_CPU_ISA", "AVX2")

if find_spec("tensorflow") is None:
    raise UserError(
        "The neural models need TensorFlow, which is not installed. It has no current release "
        "for Intel Macs. model=mlp is a network that runs without it."
    )

import keras
import tensorflow as tf

__all__ = ["keras", "tf"]

if keras.backend.backend() != "tensorflow":
    raise UserError(
        f"The neural models need Keras on TensorFlow, but it runs on {keras.backend.backend()}. "
        "Set KERAS_BACKEND=tensorflow."
    )

# Threads within an operation split its sums by their number, which changes the trained weights.
# A program that has already used TensorFlow keeps its own setting, which can no longer change.
with suppress(RuntimeError):
    tf.config.threading.set_intra_op_parallelism_threads(1)

# TensorFlow counts the first traces of different networks together, and warns after five.
tf.get_logger().addFilter(lambda record: "tf.function retracing" not in record.getMessage())
