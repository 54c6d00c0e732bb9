# The publisher's training and test files, untouched.
split: official
test: test_plus # NSL-KDD also has test_21
