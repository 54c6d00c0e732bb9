"""The histogram tree engine that every tree model shares.

`binning` turns rows into bytes, `growing` makes a tree of them with `histograms`, `best_cut` and
`partitioning`, `ensemble` holds fitted trees, and `voting` sends rows down them.
"""
