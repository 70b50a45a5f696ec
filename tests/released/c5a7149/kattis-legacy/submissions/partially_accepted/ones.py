print(1, 1)
# @EXPECTED_SCORE@: 30
