import random
import sys

random.seed(sys.argv[1])
n = int(sys.argv[2]) if len(sys.argv) > 2 else random.randint(2, 8)
print(n)
print(*(random.randint(1, 10**9) for _ in range(n)))
