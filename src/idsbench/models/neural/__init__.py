"""The Keras models. They hold NumPy arrays, and import TensorFlow only to train or predict."""
