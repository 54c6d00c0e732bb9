"""Networks, losses and the compiled training loop. Its modules import TensorFlow."""
