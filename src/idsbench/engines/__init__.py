"""The compiled code under the models: trees, networks and neighbours."""
