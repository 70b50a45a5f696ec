n m q      : 2 ≤ n ≤ 6; n - 1 <= m <= 8; 1 <= q <= 2·10^1    # a comment
a[n]       : -1e9 <= a <= 1e9; distinct(a)
p[n - 1]   : tree(n, p)
repeat m
  u v
require graph(n, u, v, simple, connected)
row        : row in [.#]; |row| = n
x          : decimal(x, 2); -1.5 <= x <= 1e3
repeat q
  either
    1 l r  : 1 <= l <= r <= n
    "set" k : k in {1, 5, 10}
