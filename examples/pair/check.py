import sys

test, output, answer = (open(path).read().split() for path in sys.argv[1:4])
weights = {str(number): int(weight) for number, weight in enumerate(test[1:], 1)}
if len(output) != 2 or output[0] == output[1] or not all(stone in weights for stone in output):
    sys.exit("wrong answer expected the numbers of two different stones")
found, best = (sum(weights[stone] for stone in pair) for pair in (output, answer))
if found < best:
    sys.exit(f"wrong answer these stones weigh {found}, but {best} is possible")
