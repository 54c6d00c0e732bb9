"""Keras's 1-D convolution and pooling, rewritten as slices and products.

The weights and results are those of the stock layers, whose gradients are many times slower on a
CPU at these sizes.
"""

from idsbench.engines.neural.backend import keras, tf


class Convolution(keras.layers.Conv1D):
    """`Conv1D(filters, 3, padding="same")`."""

    def __init__(self, filters: int, activation: str, initializer: keras.Initializer) -> None:
        super().__init__(
            filters, 3, padding="same", activation=activation, kernel_initializer=initializer
        )

    def call(self, inputs: tf.Tensor) -> tf.Tensor:
        _, length, channels = inputs.shape
        padded = _padded(inputs)
        windows = tf.concat([padded[:, :-2], inputs, padded[:, 2:]], axis=2)
        kernel = tf.reshape(self.kernel, (3 * channels, self.filters))
        sums = tf.reshape(windows, (-1, 3 * channels)) @ kernel
        return tf.reshape(self.activation(sums + self.bias), (-1, length, self.filters))


class PooledConvolution(Convolution):
    """`Convolution` of one channel, then `MaxPooling1D(2)`."""

    def call(self, inputs: tf.Tensor) -> tf.Tensor:
        pairs = inputs.shape[1] // 2
        padded = _padded(inputs)
        taps = [padded[:, start : start + 2 * pairs : 2] for start in range(4)]
        kernel = tf.reshape(self.kernel, (3, self.filters))
        even, odd = (
            tf.reshape(tf.concat(window, axis=2), (-1, 3)) @ kernel
            for window in (taps[:3], taps[1:])
        )
        # No activation of ours ever falls, so pooling first is the same and halves its cost.
        pooled = self.activation(tf.maximum(even, odd) + self.bias)
        return tf.reshape(pooled, (-1, pairs, self.filters))

    def compute_output_shape(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        return shape[0], shape[1] // 2, self.filters


def _padded(sequence: tf.Tensor) -> tf.Tensor:
    return tf.pad(sequence, [(0, 0), (1, 1), (0, 0)])
