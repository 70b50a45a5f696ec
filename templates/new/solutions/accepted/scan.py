input()
a = list(map(int, input().split()))
best = ending_here = a[0]
for value in a[1:]:
    ending_here = max(ending_here + value, value)
    best = max(best, ending_here)
print(best)
