"""HCNN against stock Keras: the same network, loss and optimizer, at batch 32.

The rows have the paper's shape: 26 inputs, and 2, 5 and 11 classes. They are generated, since no
operation's cost depends on the values. Each contestant has a process of its own, so that stock
Keras runs with TensorFlow's own thread settings.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context

import numpy as np
from timing import THREADS, race, show

from idsbench.engines.neural.blueprint import Objective
from idsbench.models import HCNNClassifier

ROWS = 64_000
CATEGORY_OF_ATTACK = np.array([0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4])
OBJECTIVE = Objective(
    alpha=np.ones(3, np.float32),
    beta=np.ones(2, np.float32),
    under=(np.eye(2, dtype="f4")[[0, 1, 1, 1, 1]], np.eye(5, dtype="f4")[CATEGORY_OF_ATTACK]),
)


@cache
def flows(rows=ROWS, inputs=26):
    """Features, and one column of labels per level."""
    rng = np.random.default_rng(0)
    attack = np.arange(rows) % 11
    X = rng.normal(size=(11, inputs))[attack] + rng.normal(size=(rows, inputs))
    category = CATEGORY_OF_ATTACK[attack]
    return X.astype(np.float32), np.stack([category > 0, category, attack], axis=1, dtype=np.int32)


def stock_hcnn(inputs, optimizer="adam", activation="tanh"):
    """HCNN from Keras's own layers, with the three heads' logits side by side."""
    import keras
    from keras import layers

    rows = keras.Input((inputs,))
    x = layers.Conv1D(16, 3, padding="same", activation=activation)(layers.Reshape((-1, 1))(rows))
    x = layers.Conv1D(16, 3, padding="same", activation=activation)(layers.MaxPooling1D(2)(x))
    r0 = layers.GlobalAveragePooling1D()(x)
    r1 = layers.Dense(4)(r0)
    r2 = layers.Dense(8)(layers.concatenate([r0, r1]))
    r3 = layers.Dense(16)(layers.concatenate([r0, r1, r2]))
    heads = [layers.Dense(count)(r) for count, r in ((2, r1), (5, r2), (11, r3))]
    model = keras.Model(rows, layers.concatenate(heads))
    # Used before ours is imported, TensorFlow keeps its default threads.
    from idsbench.engines.neural.losses import row_losses

    def loss(labels, logits):
        split = keras.ops.split(logits, [2, 7], axis=1)
        return row_losses(split, keras.ops.cast(labels, "int32"), OBJECTIVE)

    model.compile(optimizer, loss)
    model.optimizer.learning_rate = 0.001
    return model


@cache
def model_of(name):
    if name == "idsbench":
        return HCNNClassifier(validation_share=0, n_jobs=THREADS, random_state=0)
    return stock_hcnn(flows()[0].shape[1])


def train(name, epochs):
    X, labels = flows()
    if name == "idsbench":
        model_of(name).set_params(epochs=epochs).fit(X, labels[:, 2], coarser=labels[:, :2])
    else:
        model_of(name).fit(X, labels, batch_size=32, epochs=epochs, verbose=0)


def predict(name, copies):
    X = np.tile(flows()[0], (copies, 1))
    if name == "idsbench":
        model_of(name).predict_levels(X)
    else:
        model_of(name).predict(X, verbose=0)


def load():
    """What is not timed: the rows, and importing TensorFlow."""
    import keras  # noqa: F401

    flows()


def main():
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
    spawn = get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as ours, ProcessPoolExecutor(1, spawn) as stock:
        workers = {"idsbench": ours, "stock Keras": stock}
        for worker in workers.values():
            worker.submit(load).result()

        def call(name, work, size):
            workers[name].submit(work, name, size).result()

        for title, work, size, repeats in (
            (f"training, first fit with compilation, 6 epochs of {ROWS:,} rows", train, 6, 1),
            (f"training, later fits, 6 epochs of {ROWS:,} rows", train, 6, 3),
            (f"prediction, first call with compilation, {6 * ROWS:,} rows", predict, 6, 1),
            (f"prediction, later calls, {ROWS:,} rows", predict, 1, 3),
        ):
            contestants = {name: partial(call, name, work, size) for name in workers}
            show(f"HCNN {title}", race(contestants, repeats))


if __name__ == "__main__":
    main()
