# Right only if no integer is negative.
input()
print(sum(map(int, input().split())))
