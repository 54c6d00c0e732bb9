import sys

from tables import custom

NETWORK = """
import keras

EPOCHS = []

class Count(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        EPOCHS.append(epoch)

def build(X, y):
    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.Input(X.shape[1:]), keras.layers.Dense(y.shape[1], "softmax")])
    model.compile(keras.optimizers.Adam(0.1), "categorical_crossentropy")
    return model
"""
CONFIG = """
_target_: keras.wrappers.SKLearnClassifier
model: {_target_: hydra.utils.get_method, path: my_network.build}
fit_kwargs: {epochs: 3, verbose: 0, callbacks: [{_target_: my_network.Count}]}
"""


def test_a_users_keras_model_gets_its_scores(bench, tmp_path, monkeypatch):
    (tmp_path / "my_network.py").write_text(NETWORK)
    (tmp_path / "conf/model").mkdir(parents=True)
    (tmp_path / "conf/model/mine.yaml").write_text(CONFIG)
    monkeypatch.syspath_prepend(tmp_path)
    data = custom(tmp_path / "f.csv")
    done = bench.ok("run", "--config-dir", tmp_path / "conf", *data, "model=mine")
    (run,) = bench.runs("FINISHED")
    assert run.data.metrics["mcc"] > 0.3
    assert sys.modules["my_network"].EPOCHS == [0, 1, 2]
    assert "The model is not saved" in done.out
    bench("predict", "last", tmp_path / "f.csv").fails_with("no saved model")
