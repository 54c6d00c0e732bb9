"""HCNN's loss (Negera et al., 2024, Equations 5 to 11). With one level it is the cross-entropy."""

from collections.abc import Sequence

from idsbench.engines.neural.backend import tf
from idsbench.engines.neural.blueprint import Objective


def row_losses(logits: Sequence[tf.Tensor], labels: tf.Tensor, objective: Objective) -> tf.Tensor:
    """Each row's loss, from one logit matrix and one column of `labels` per level.

    A network without labels puts out its errors, and the loss is their mean square.
    """
    if not labels.shape[1]:
        return tf.reduce_mean(tf.square(logits[0]), 1)
    losses, predicted, wrong = [], [], []
    for level, scores in enumerate(logits):
        truth = tf.one_hot(labels[:, level], scores.shape[1])
        # Equations 6 and 7: over two classes, the categorical cross-entropy is the binary one.
        losses.append(tf.nn.softmax_cross_entropy_with_logits(truth, scores))
        predicted.append(tf.one_hot(tf.argmax(scores, 1, tf.int32), scores.shape[1]))
        wrong.append(1 - tf.reduce_sum(predicted[level] * truth, 1))  # Equation 10

    total = sum(objective.alpha[level] * loss for level, loss in enumerate(losses))
    for parent, under in enumerate(objective.under):
        child = parent + 1
        conflict = 1 - tf.reduce_sum(predicted[child] @ under * predicted[parent], 1)  # Equation 9
        # Equation 8 prints -(loss_parent ^ (D I_parent)) (loss_child ^ (D I_child)), which rewards
        # a conflict. The text says that it penalises one, so the same terms are added instead.
        dependency = conflict * (wrong[parent] * losses[parent] + wrong[child] * losses[child])
        total += objective.beta[parent] * dependency  # Equation 11
    return total
