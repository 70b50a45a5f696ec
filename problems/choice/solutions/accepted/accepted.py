# Keeps the groups that raise the LCM of the circles before them, and tries only those.
import sys
from math import gcd


def main():
    read = sys.stdin.buffer.readline
    read()
    groups, circles, lcm = [], [], 1
    for group, friends in enumerate(read().split(), 1):
        circle = int(friends) + 1
        if lcm <= 10**7 and lcm % circle:
            lcm *= circle // gcd(lcm, circle)
            groups.append(b"%d\n" % group)
            circles.append(circle)
    groups.append(b"-1\n")
    output = bytearray()
    for _ in range(int(read())):
        steps = int(read()) - 1
        depth = 0
        while depth < len(circles) and steps % circles[depth] == 0:
            depth += 1
        output += groups[depth]
    sys.stdout.buffer.write(output)


main()
