"""A fitted network as a LiteRT (TFLite) file that does its own preprocessing."""

import json
import time
from collections.abc import Mapping, Sequence

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from numpy.typing import NDArray

from idsbench.engines.neural.backend import tf
from idsbench.engines.neural.blueprint import Weights
from idsbench.engines.neural.program import Program
from idsbench.features.encoding import Feature
from idsbench.features.scaling import MOST_DEVIATIONS, FlowScaler
from idsbench.models.base import Diagnostics

TIMED_ROWS = 1000


def export(
    program: Program,
    weights: Weights,
    scaler: FlowScaler,
    features: Sequence[Feature],
    classes: Mapping[str, Sequence[str]],
    X: NDArray[np.float32],
) -> Diagnostics:
    """The file, its description, its size, and its time per row on the first rows of `X`."""
    content = _convert(program, weights, scaler, features)
    return Diagnostics(
        metrics={
            "litert_bytes": len(content),
            "litert_microseconds_per_row": _seconds_per_row(content, X[:TIMED_ROWS]) * 1e6,
        },
        files={"model.tflite": content, "model.tflite.json": _describe(features, classes)},
    )


def _convert(
    program: Program, weights: Weights, scaler: FlowScaler, features: Sequence[Feature]
) -> bytes:
    fill = np.array([feature.fill for feature in features], np.float32)

    @tf.function(input_signature=[tf.TensorSpec((None, len(fill)), name="rows")], autograph=False)
    def serve(rows: tf.Tensor) -> tf.Tensor:
        # The comparison fails for NaN as well as for infinities.
        known = tf.where(tf.abs(rows) < np.inf, rows, fill)
        # `FlowScaler.transform` in built-in operations. The exported networks have no indicators.
        logs = tf.math.log(1 + tf.abs(known))
        standard = (tf.where(known < 0, -logs, logs) - scaler.mean) / scaler.deviation
        scaled = tf.clip_by_value(standard, -MOST_DEVIATIONS, MOST_DEVIATIONS)
        heads = program.logits(tf.constant(weights.trainable), [], scaled)
        return tf.concat([tf.nn.softmax(logits) for logits in heads], axis=1)

    functions = [serve.get_concrete_function()]
    return tf.lite.TFLiteConverter.from_concrete_functions(functions, tf.Module()).convert()


def _describe(features: Sequence[Feature], classes: Mapping[str, Sequence[str]]) -> bytes:
    inputs = [
        {"name": feature.name}
        if feature.categories is None
        else {
            "name": feature.name,
            "codes": {value: code for code, value in enumerate(feature.categories)},
            "unknown_code": len(feature.categories),
        }
        for feature in features
    ]
    outputs = [{"level": level, "class": name} for level in classes for name in classes[level]]
    description = {
        "input": "float32 [rows, inputs]: raw values, and NaN for a missing one",
        "output": "float32 [rows, outputs]: probabilities that sum to 1 within each level",
        "inputs": inputs,
        "outputs": outputs,
    }
    return json.dumps(description, indent=1, ensure_ascii=False).encode()


def _seconds_per_row(content: bytes, X: NDArray[np.float32]) -> float:
    """The median over rows that come one at a time to one thread, as on a device."""
    # The default delegate would announce itself on the terminal.
    resolver = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    interpreter = Interpreter(
        model_content=content, num_threads=1, experimental_op_resolver_type=resolver
    )
    interpreter.allocate_tensors()
    rows = interpreter.get_input_details()[0]["index"]
    probabilities = interpreter.get_output_details()[0]["index"]
    laps = []
    for row in X:
        start = time.perf_counter()
        interpreter.set_tensor(rows, row[None])
        interpreter.invoke()
        interpreter.get_tensor(probabilities)
        laps.append(time.perf_counter() - start)
    return float(np.median(laps))
