//! Specs that between them use every form, each with a legal input and some that break one rule.

use crate::{BAG, CINEMA, MULTITEST, parsed, verdict};

pub struct Example {
    pub spec: &'static str,
    pub legal: &'static str,
    /// Each with a part of its message.
    pub illegal: &'static [(&'static str, &'static str)],
}

pub const EXAMPLES: &[Example] = &[
    Example { spec: CINEMA, legal: "1\n1\n2\n1 2\n3 1\n", illegal: &[] },
    Example { spec: MULTITEST, legal: "2\n1\n1\n3\n3 1 2\n", illegal: &[("1\n2\n1 3\n", "a_2: found `3`")] },
    Example {
        spec: "n k : 1 ≤ k ≤ n ≤ 2·10^5; odd(n)\na[n] : -10⁹ \\le a_i \\le 10^{9}, even(sum(a))",
        legal: "3 2\n-1 0 5\n",
        illegal: &[
            ("0 1\n", "n: found `0`, expected a whole number from 1 to 200000"),
            ("2 1\n", "line 1, column 1: n = 2 breaks `odd(n)`"),
            ("1 1\n-0\n", "no minus sign before zero"),
            ("1 1\n-02\n", "no leading zero"),
            ("1 1\n3\n", "line 2: `even(sum(a))` does not hold: sum(a) = 3"),
        ],
    },
    Example {
        spec: "n m : 2 <= n <= 1e5; n - 1 <= m <= 2e5\nrepeat m\n  u v w : 1 <= w <= 1e9\n\
               require graph(n, u, v, simple, connected)",
        legal: "4 4\n1 2 5\n2 3 1\n3 1 1\n4 1 2\n",
        illegal: &[
            ("2 1\n1 3 1\n", "edge 1 has the end 3"),
            ("2 1\n1 1 1\n", "edge 1 is a loop"),
            ("2 2\n1 2 1\n2 1 1\n", "edges 1 and 2 are the same"),
            ("4 3\n1 2 1\n2 3 1\n3 1 1\n", "2 parts that are not connected"),
        ],
    },
    Example {
        spec: "n q : 1 <= n, q <= 2e5\na[n] : 1 <= a_i <= 1e9\nrepeat q\n  either\n    1 l r : 1 <= l <= r <= n\n    \
               2 i x : 1 <= i <= n; x != a[i]\nrequire count(l) >= 1",
        legal: "3 3\n1 2 3\n1 1 3\n2 2 1\n1 2 2\n",
        illegal: &[
            ("1 1\n1\n3 1 1\n", "found `3`, expected `1` or `2`"),
            ("1 1\n1\n1 2 2\n", "l_1: found `2`, expected a whole number from 1 to 1"),
            ("1 1\n1\n2 1 1\n", "x_1 = 1 breaks `x != a[i]`"),
            ("1 1\n1\n2 1 2\n", "line 3: `count(l) >= 1` does not hold: count(l) = 0"),
        ],
    },
    Example {
        spec: "repeat until end\n  either\n    \"add\" x : x in {1, 5, 10}; distinct(x)\n    \"del\" x\n    \
               -1 k \"of\" op : 0 <= k <= 2; op in {\"a\", \"ab\"}\n      b[k]\nrequire count(op, \"a\") <= 1",
        legal: "add 5\ndel 1\n-1 2 of ab\n1 2\n-1 0 of a\n\n",
        illegal: &[("add 2\n", "breaks `x in {1, 5, 10}`"), ("add 5\ndel 5\n", "entries 1 and 2 are equal")],
    },
    Example {
        spec: "n m # size\r\nrepeat n\r\n\trow\u{a0}: row in [.#S]; |row| = m # grid\r\n\
               require count(row, \"S\") = 1; sum(|row|) <= 9; sorted(row); some(count(row, \"#\") = 0)",
        legal: "2 3\n#.#\n.S.\n",
        illegal: &[
            ("1 2\nSx\n", "character 2 is `x`"),
            ("1 2\nS\n", "|row_1| = 1, m = 2"),
            ("2 1\nS\nS\n", "count(row, \"S\") = 2"),
            ("1 2\nS#\n", "no row meets it"),
            ("1 2\nSé\n", "expected visible ASCII"),
        ],
    },
    Example {
        spec: "s : s in [a-z]; 1 <= |s| <= 1e6\nt : 1 <= |t| <= |s|; t != s\nw[2] : w in [01]; distinct(w)\n\
               k line : line in [a-z ?]; |line| <= k; |k| <= 20",
        legal: "abc\nA1\n01 10\n9 is it ok?\n",
        illegal: &[("a\nab\n", "|t| = 2, |s| = 1"), ("a\n\n", "t: found a line end, expected a word")],
    },
    Example {
        spec: "n : 1 <= n <= 9\np[n-1] : 1 <= p <= i\nq[n-1] : tree(n, q, from 0)\nrepeat n - 1\n  u v\n\
               require tree(n, u, v)\nr[n] : permutation(r)\nz[n] : permutation(z, from 0); z != r",
        legal: "3\n1 2\n2 0\n1 2\n3 2\n2 3 1\n0 1 2\n",
        illegal: &[
            ("3\n1 3\n", "line 2, column 3: p_2 = 3 breaks `1 <= p <= i`: i = 2"),
            ("3\n1 1\n2 1\n", "edge 2 closes a cycle"),
            ("2\n1\n0\n1 2\n2 2\n", "entries 1 and 2 are both 2"),
        ],
    },
    Example {
        spec: "n m\nrepeat m\n  u v : u != v\nrequire graph(n, u, v, directed, acyclic, simple, from 0)",
        legal: "3 3\n0 1\n1 2\n0 2\n",
        illegal: &[
            ("1000000000000000000 2\n0 1\n1 0\n", "the graph has a cycle"),
            ("1 -1\n", "cannot be a count"),
        ],
    },
    Example {
        spec: "n\na[n] : a[i] < a[i+1]; a[1] = 1; a <= sum(a) / 2\nrepeat n\n  l r : l <= r; r[i-1] < l; l >= a; r <= 3i\n\
               require increasing(l); decreasing(-r); gcd(a) = 1; max(l) - min(r) <= 9",
        legal: "3\n1 2 3\n1 2\n3 4\n5 9\n",
        illegal: &[
            ("2\n1 1\n", "line 2, column 3: a_2 = 1 breaks `a[i] < a[i+1]`: a_1 = 1"),
            ("0\n\n", "uses an element that does not exist"),
            ("3\n1 2 3\n1 2\n2 4\n5 9\n", "r_1 = 2, l_2 = 2"),
            ("3\n1 2 3\n0 2\n", "l_1: found `0`"),
        ],
    },
    Example {
        spec: "n\nrepeat n\n  k x[k]\nrepeat n\n  y[i] : y >= 0\nrepeat n\n  x y\n\
               require distinct(x, y); pairs(abs(x_i - x_j) + |y_i - y_j| > 1); count(x > 0) + count(y, 0) >= 2",
        legal: "2\n0\n2 5 5\n1\n2 3\n1 1\n2 0\n",
        illegal: &[("2\n0\n0\n1\n2 3\n1 1\n2 1\n", "it fails for i = 1 and j = 2"), ("1\n0 \n", "after k_1")],
    },
    Example {
        spec: BAG,
        legal: "6\n1 4\n1 4\n2 4\n1 5\n2 4\n3\n",
        illegal: &[
            ("2\n2 4\n1 4\n", "line 2, column 3: y_1 = 4 breaks `seen(y, y) <= seen(x, y)`"),
            ("4\n1 4\n1 5\n2 4\n2 4\n", "seen(y, y_4) = 2, seen(x, y_4) = 1"),
        ],
    },
    Example {
        spec: "t\nrepeat t\n  n\n  a[n] : seen(a, a) <= 2\n  repeat n\n    either\n      \
               1 s : s in [a-z]; seen(s, s) = 1\n      2 k : 1 <= k <= seen(s)",
        legal: "2\n3\n1 1 2\n1 ab\n1 a\n2 2\n2\n1 1\n1 a\n2 1\n",
        illegal: &[
            ("1\n3\n1 1 1\n", "a_3 = 1 breaks"),
            ("1\n2\n1 1\n1 a\n1 a\n", "seen(s, s_2) = 2"),
            ("2\n1\n1\n1 a\n1\n1\n2 1\n", "line 7, column 3"),
        ],
    },
    Example {
        spec: "x y : decimal(x, y, 3); -1.5 <= x <= 1e3; 10^-3 <= y < 2.5*10^1; x * x + y <= 9.25",
        legal: "-1.25 2\n",
        illegal: &[
            ("0.1234 1\n", "expected a number from -1.5 to 1000 with at most 3 digits after the point"),
            ("1. 1\n", "found `1.`"),
            ("-0.0 1\n", "no minus sign"),
            ("3 0.251\n", "y = 0.251 breaks"),
        ],
    },
    Example {
        spec: "a b c : a * b <= 1e30; not (a = b and b = c) or c % -3 = -1; gcd(a, b) <= max(c, 2, min(a, b))\n\
               d : d / b <= 2^c; d = d",
        legal: "4000000000000000000 -6 2\n-7\n",
        illegal: &[
            ("4000000000000000000 4000000000000000000 1\n", "breaks `a * b <= 1e30`"),
            ("1 0 1\n1\n", "divides by zero"),
            ("1 2 200\n1\n", "beyond 2^126, so olymp cannot check"),
            ("9223372036854775808", "a: found"),
        ],
    },
    Example {
        spec: "prime : prime(prime)\na[3] : prime(a) or a = 0\nx : not prime(x + 2)",
        legal: "9223372036854775783\n2 0 1000000007\n3825123056546413049\n",
        illegal: &[
            ("1\n", "prime = 1 breaks `prime(prime)`"),
            ("2\n3 3215031751 5\n", "a_2 = 3215031751 breaks"),
            ("2\n2 2 2\n9223372036854775807\n", "beyond 2^63 is prime, so olymp cannot check"),
        ],
    },
    Example {
        spec: "d[2] : date(d, \"dd.mm.yyyy\"); increasing(d); d > \"31.12.1999\"\ne : date(e, \"m/d/yyyy\"); d[2] <= e\n\
               t[2] : format(t, \"{0..23}:{00..59}\"); t[i] < t[i + 1]",
        legal: "31.01.2000 01.02.2000\n2/1/2000\n9:30 10:00\n",
        illegal: &[
            ("01.02.2000 31.01.2000\n", "entries 1 and 2 are out of order"),
            ("31.12.1999 01.01.2000\n", "d_1 = `31.12.1999` breaks"),
            ("01.01.2000 02.01.2001\n3/3/2000\n", "breaks `d[2] <= e`"),
            ("01.01.2000 02.01.2000\n3/3/2000\n10:00 9:30\n", "t_2 = `9:30` breaks"),
        ],
    },
    Example {
        spec: "s : balanced(s)\nw[2] : balanced(w, \"[]12\")",
        legal: "(()())\n1[]122 [12]\n",
        illegal: &[
            ("())(\n", "character 3 has no opening bracket to match"),
            ("(()\n", "character 1 is never closed"),
            ("([])\n", "character 2 is not one of the brackets"),
            ("()\n[1]2 []\n", "w_1 = `[1]2` breaks"),
        ],
    },
    Example {
        spec: "t : format(t, \"{01..12}:{00..59} [AP]M\")\ns : format(s, \"{1..30}[+*]...\")\n\
               d e : date(d, \"dd.mm.yyyy\"); date(e, \"m/d/yyyy\", 1900, 2100)",
        legal: "12:05 PM\n1+23*30\n29.02.2000 4/30/2024\n",
        illegal: &[
            ("1:05 PM\n", "expected a number from 01 to 12 at character 1"),
            ("01:05 PMM\n", "expected the end at character 9"),
            ("01:05 AM\n1+\n", "expected a number from 1 to 30 at character 3"),
            ("01:05 AM\n01\n", "at character 1"),
            ("01:05 AM\n1-2\n", "expected one of `*+` at character 2"),
            ("01:05 AM\n1\n29.02.1900 1/1/2000\n", "that month has 28 days"),
            ("01:05 AM\n1\n28.02.1900 1/1/2101\n", "from 1900 to 2100"),
        ],
    },
    Example {
        spec: "s : s in [0-5]; s[1] != \"0\"; s[i] != s[i + 1]; s[|s|] in [024]\n\
               p : p in [0-5]; p[i] = p[|p| + 1 - i]; p_i != s_i\n\
               repeat 2\n  w : w in [0-5]; w[j - 1] <= w[j]; w[2] != \"5\"; w[i] != w[i - 1]\nrequire w[1][1] < w[2][1]",
        legal: "1302\n212\n012\n14\n",
        illegal: &[
            ("02\n", "character 1 of s is `0`"),
            ("1220\n", "character 2 of s is `2`, character 3 of s is `2`"),
            ("12\n34\n", "breaks `p[i] = p[|p| + 1 - i]`"),
            ("12\n222\n", "character 2 of p is `2`"),
            ("12\n3\n1\n", "uses a character that does not exist"),
            ("12\n3\n11\n12\n", "`w[1][1] < w[2][1]` does not hold"),
        ],
    },
    Example {
        spec: "exactly x[2] : decimal(x, exactly 2); |x| <= 20; exactly > 0",
        legal: "1 -0.50 12.00\n",
        illegal: &[
            ("1 0.5 1.00\n", "with exactly 2 digits after the point"),
            ("1 1.00 1\n", "x_2: found `1`"),
            ("1 -0.00 1.00\n", "no minus sign"),
        ],
    },
    Example {
        spec: "n\nrepeat n\n  l r : children(l, r)\nrepeat n\n  k c[k]\nrequire children(c, root = any, from 0)\n\
               top\na[n]\nb[n] : children(a, b, none = -1, root = top)",
        legal: "3\n0 3\n0 0\n2 0\n0\n2 2 0\n0\n2\n-1 3 -1\n-1 1 -1\n",
        illegal: &[
            ("1\n2 0\n", "vertex 1 has the child 2, but the vertices are 1 to 1"),
            ("2\n2 2\n0 0\n", "vertex 2 is a child of 1, and again of 1"),
            ("2\n0 0\n1 0\n", "the root 1 is a child of 2"),
            ("3\n0 0\n3 0\n2 0\n", "vertex 2 is not under the root 1"),
            ("1\n0 0\n1 0\n", "none is the root"),
            ("1\n0 0\n0\n2\n-1\n-1\n", "the root is 2"),
        ],
    },
];

#[test]
fn every_form_accepts_its_legal_input() {
    for example in EXAMPLES {
        assert_eq!(verdict(&parsed(example.spec), example.legal), "legal", "{}", example.spec);
    }
}

#[test]
fn every_form_says_what_an_input_breaks() {
    for example in EXAMPLES {
        for (input, rule) in example.illegal {
            let verdict = verdict(&parsed(example.spec), input);
            assert!(verdict.contains(rule), "{input:?} gave {verdict}");
        }
    }
}

#[test]
fn the_examples_in_the_guide_parse() {
    let guide = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/input-spec.md"));
    for block in guide.unwrap().split("```text").skip(1) {
        parsed(block.split("```").next().unwrap());
    }
}
