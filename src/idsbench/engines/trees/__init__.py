"""The histogram tree engine that every tree model shares.

`binning` turns rows into bytes, `growing` makes a tree of them with `histograms` and `splitting`,
`ensemble` holds fitted trees, and `predicting` sends rows down them.
"""
