import sys

most = {"1": 2, "2": 1000}.get(sys.argv[-1], 100_000)
n, *weights = map(int, sys.stdin.read().split())
if not 2 <= n <= most:
    sys.exit(f"n is from 2 to {most}")
if len(weights) != n or not all(1 <= weight <= 10**9 for weight in weights):
    sys.exit(f"expected {n} weights from 1 to 10^9")
