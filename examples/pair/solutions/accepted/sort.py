n = int(input())
weights = list(map(int, input().split()))
heaviest = sorted(range(1, n + 1), key=lambda stone: weights[stone - 1])[-2:]
print(*sorted(heaviest))
