# Finds where two presses first differ by binary search over hashes modulo 2^61 - 1.
import sys

try:
    from __pypy__.intop import int_mulmod as times
except ImportError:

    def times(a, b, modulus):
        return a * b % modulus


MOD, BASE = 2**61 - 1, 1_000_000_007_000_003


def main():
    n = int(sys.stdin.buffer.readline())
    twice = [int(word) for word in sys.stdin.buffer.readline().split()] * 2
    prefix, power = [0] * (2 * n + 1), [1] * (2 * n + 1)
    for i in range(2 * n):
        prefix[i + 1] = (times(prefix[i], BASE, MOD) + twice[i] + 1) % MOD
        power[i + 1] = times(power[i], BASE, MOD)

    def equal(x, y, length):
        shifted = times((prefix[x] - prefix[y]) % MOD, power[length], MOD)
        return shifted == (prefix[x + length] - prefix[y + length]) % MOD

    def compare(p, q, gap_p, gap_q, begin, end):
        x, y = twice[p] + begin + (begin >= gap_p), twice[q] + begin + (begin >= gap_q)
        if x == y or equal(x, y, end - begin):
            return 0
        low, high = 0, end - begin
        while twice[x + low] == twice[y + low]:
            middle = (low + high + 1) // 2
            if equal(x, y, middle):
                low = middle
            else:
                high = middle - 1
        return twice[x + low] - twice[y + low]

    best = 0
    for press in range(1, n):
        gap, best_gap = (press - twice[press]) % n, (best - twice[best]) % n
        near, far = min(gap, best_gap), max(gap, best_gap)
        order = (
            compare(press, best, gap, best_gap, 0, near)
            or compare(press, best, gap, best_gap, near, far)
            or compare(press, best, gap, best_gap, far, n - 1)
        )
        if order < 0:
            best = press
    print(best + 1)


main()
