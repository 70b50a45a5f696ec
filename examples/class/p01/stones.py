n, k = map(int, input().split())
piles = list(map(int, input().split()))
best = window = sum(piles[:k])
for last in range(k, n):
    window += piles[last] - piles[last - k]
    best = max(best, window)
print(best)
