# The number to split.
n : 2 <= n <= 4
