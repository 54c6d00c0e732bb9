"""Keras's update rules at their default constants, as pure functions of one flat vector.

Keras's own optimizers keep variables, which would tie a compiled loop to a single fit.
"""

from typing import NamedTuple

from idsbench.engines.neural.backend import tf

EPSILON = 1e-7


class Descent(NamedTuple):
    weights: tf.Tensor
    mean: tf.Tensor
    """The running mean of the gradient."""
    square: tf.Tensor
    """The running mean of its square."""
    steps: tf.Tensor

    @classmethod
    def starting_at(cls, weights: tf.Tensor) -> "Descent":
        zeros = tf.zeros_like(weights)
        return cls(weights, zeros, zeros, tf.constant(0, tf.int64))


def sgd(at: Descent, gradient: tf.Tensor, rate: tf.Tensor) -> Descent:
    return at._replace(weights=at.weights - rate * gradient)


def rmsprop(at: Descent, gradient: tf.Tensor, rate: tf.Tensor) -> Descent:
    square = 0.9 * at.square + 0.1 * tf.square(gradient)
    weights = at.weights - rate * gradient / tf.sqrt(square + EPSILON)
    return at._replace(weights=weights, square=square)


def adam(at: Descent, gradient: tf.Tensor, rate: tf.Tensor) -> Descent:
    steps = tf.cast(at.steps + 1, tf.float32)
    mean = at.mean + 0.1 * (gradient - at.mean)
    square = at.square + 0.001 * (tf.square(gradient) - at.square)
    unbiased_rate = rate * tf.sqrt(1 - 0.999**steps) / (1 - 0.9**steps)
    weights = at.weights - unbiased_rate * mean / (tf.sqrt(square) + EPSILON)
    return Descent(weights, mean, square, at.steps + 1)


OPTIMIZERS = {"sgd": sgd, "rmsprop": rmsprop, "adam": adam}
