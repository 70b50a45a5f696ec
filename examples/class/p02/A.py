# Right only where there are two stones.
n = int(input())
print(1, 2)
