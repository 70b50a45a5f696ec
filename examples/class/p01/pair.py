input()
weights = list(map(int, input().split()))
first = weights.index(max(weights))
weights[first] = 0
print(first + 1, weights.index(max(weights)) + 1)
