"""The Keras models.

The estimators (`estimator`, `cnn`, `hcnn`, `dense`, `recurrent`) hold settings and NumPy arrays.
Whatever needs TensorFlow is in `engines.neural`, which they import when they train or predict.
"""
