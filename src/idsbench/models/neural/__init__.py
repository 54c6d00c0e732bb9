"""The Keras models.

The estimators (`estimator`, `cnn`, `hcnn`, `dense`, `recurrent`) hold settings and NumPy arrays.
Whatever needs TensorFlow is under `engine`, which they import when they train or predict.
"""
