"""The one place that imports TensorFlow and Keras: quietly, and set up for repeatable sums."""

import os
from contextlib import suppress

from idsbench.errors import UserError

# Both are read at import.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("KERAS_BACKEND", "tensorflow")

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
