# Leaves each attack out of training in turn, and tests on `auto`'s test side.
split: unseen
unseen_classes: [] # the classes to leave out, at dataset.level; empty is every attack
test: test_plus # NSL-KDD also has test_21
test_share: 0.3
