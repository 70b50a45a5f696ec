//! Drafts of specs from statements in each style, and from inputs alone.

use olymp_infer::draft;

/// The draft with single spaces, so that the expectations do not depend on alignment.
fn drafted(statement: Option<&str>, inputs: &[&str]) -> String {
    let inputs: Vec<&[u8]> = inputs.iter().map(|input| input.as_bytes()).collect();
    let text = draft(statement, &inputs).unwrap().text;
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("\n")
}

const CASES: [(&str, &str, &str); 7] = [
    (
        "A forest keeper has a tree.\n\nInput\n\nThe first line holds the number of test cases $t$ ($1 \\le t \\le 100$). \
         Each case starts with a line with $n$ ($2 \\le n \\le 2 \\cdot 10^5$). Then $n-1$ lines hold the edges $u_i$ and \
         $v_i$ ($1 \\le u_i, v_i \\le n$). The sum of $n$ over all test cases is at most $3 \\cdot 10^5$.",
        "2\n2\n1 2\n4\n1 2\n3 2\n2 4\n",
        "t : 1 <= t <= 100\nrepeat t\nn : 2 <= n <= 2e5\nrepeat n - 1\nu v\nrequire tree(n, u, v)\nrequire sum(n) <= 3e5",
    ),
    (
        "<h3>Constraints</h3><ul><li><var>1 &le; N &le; 10<sup>5</sup></var></li><li><var>P</var> is a permutation.</li>\
         <li><var>1 &le; P_i &le; N</var></li></ul><h3>Input</h3><pre>N\nP_1 P_2 ... P_N</pre><h3>Output</h3>",
        "3\r\n2 3 1 ",
        "N : 1 <= N <= 1e5\nP[N] : 1 <= P <= N; permutation(P)",
    ),
    (
        "## Input\nLine one has h and w (1 ≤ h, w ≤ 50).\n\nThe next h lines have w characters, each `.`, `#` or `S`. \
         There is exactly one `S`.",
        "2 3\n.#S\n...\n",
        "h w : 1 <= h, w <= 50\nrepeat h\ns : s in [#.S]; |s| = w\nrequire count(s, \"S\") = 1",
    ),
    (
        "Input\nThe first line has n (1 <= n <= 1000). Each of the next n lines has a point x_i, y_i (|x_i|, |y_i| <= 10^4). \
         All points are distinct. It is guaranteed that no three lie on a circle.",
        "3\n0 0\n-1 5\n0 2\n",
        "n : 1 <= n <= 1000\nrepeat n\nx y : abs(x) <= 1e4; abs(y) <= 1e4\nrequire distinct(x, y)\n\
         # not understood: It is guaranteed that no three lie on a circle.",
    ),
    (
        "Input\nThe first line has n and m (2 <= n <= 50, 1 <= m <= 99). The next m lines give an edge a, b (1 <= a, b <= n). \
         The graph is connected. It has no loops or multiple edges.",
        "3 2\n1 2\n3 2\n",
        "n m : 2 <= n <= 50; 1 <= m <= 99\nrepeat m\na b\nrequire graph(n, a, b, simple, connected)",
    ),
    (
        "Input\nThe first line has q (1 <= q <= 9). Each of the next q lines is \"1 x\" or \"2 l r\" (0 <= x <= 5; 1 <= l <= r <= 7).",
        "3\n1 4\n2 1 3\n1 0\n",
        "q : 1 <= q <= 9\nrepeat q\neither\n1 x : 0 <= x <= 5\n2 l r : 1 <= l <= r <= 7",
    ),
    (
        "Input\nThe only line has a word of small Latin letters. Its length does not exceed 200.",
        "kit\n",
        "s : s in [a-z]; 1 <= |s| <= 200",
    ),
];

#[test]
fn statements_give_names_bounds_and_structure() {
    for (statement, sample, expected) in CASES {
        assert_eq!(drafted(Some(statement), &[sample]), expected);
    }
}

/// A statement, its sample, and a part of the draft.
#[rustfmt::skip]
const PHRASES: &[(&str, &str, &str)] = &[
    ("The line has a number x of at most 500 digits, without leading zeros.", "120", "x >= \"1\""),
    ("The line has a number x (0 <= x <= 10^100).", "120", "x = \"0\" or x >= \"1\""),
    ("The line has two different integers a and b (1 <= a, b <= 9).", "1 2", "a != b"),
    ("Line one has a word s. Line two has a word t. The words s and t are different.", "ab\nb", "s != t"),
    ("Line one has a word s. Line two has a word t. Both have the same length.", "ab\ncd", "|t| = |s|"),
    ("Line one has n. Line two has a[1], ..., a[n] (a[i] = -1, 1).", "2\n1 1", "a in {-1, 1}"),
    ("The line has n (1 <= n <= 9) and k. Here k is 0 if it rains, and 1 if not.", "5 1", "k in {0, 1}"),
    ("The line has n.\nFor 20 points, 1 <= n <= 9.\nFor 80 points, 1 <= n <= 99.", "5", "n : 1 <= n <= 99"),
    ("The line has the time in the format hh:mm.", "12:30", "format(s, \"{00..23}:{00..59}\")"),
    ("Each of three lines says north or south.", "north\nsouth\nnorth", "s in {\"north\", \"south\"}"),
    ("Line one has n and m. Each of the next m lines has rivals a and b (1 <= a, b <= n). Each pair is listed at most once.",
     "3 2\n1 2\n3 2", "graph(n, a, b, simple)"),
    ("Line one has n and q. The next n lines have a word. The next q lines have x and y (1 <= x, y <= 9).", "2 2\nab\nb\n1 2\n2 2", "repeat q\nx y"),
    ("Line one has t, the number of test cases. Each has a line with n, and a line with n integers.",
     "2\n\n3\n2 3 1\n\n1\n4", "a[n]"),
    ("H W\nA_{1,1} ... A_{1,W}\n:\nA_{H,1} ... A_{H,W}", "2 2\n1 2\n3 4", "repeat H\nA[W]"),
    ("H W\nc_{11}...c_{1W}\n:\nc_{H1}...c_{HW}", "2 2\n.#\n##", "|c| = W"),
    ("N\nD_{1,2} ... D_{1,N}\n:\nD_{N-1,N}", "4\n1 5 4\n7 8\n6", "repeat N - 1\nD[N - i]"),
    ("N\nA_1 ... A_N\nConstraints\nA_i != A_j (i != j)", "2\n7 4", "distinct(A)"),
    ("T\ncase_1\n:\ncase_T\nEach case is:\nN M\nL_1 R_1\n:\nL_N R_N", "2\n2 10\n1 4\n3 6\n1 5\n2 2", "repeat T\nN M"),
    ("The line has n, m and k (1 <= n, m <= 9; 1 <= k <= nm).", "2 3 1", "k <= n * m"),
    ("Line one has t. Each test case has a line with n and a line with a word s. The sum of n is at most 99.",
     "2\n2\nab\n3\nabb", "|s| = n"),
    ("The line has n and q (1 <= n <= 9, q = n).", "2 2", "q = n"),
    ("Line one has n. Line two has n digits.", "2\n7 4", "0 <= a <= 9"),
    ("Line one has n. The next 4n lines have x and y.", "1\n1 2\n3 4\n5 6\n7 8", "repeat 4 * n"),
    ("The line has a word s of small Latin letters. It is an odd length word.", "abc", "odd(|s|)"),
    ("The line has n (2 <= n <= 99, n is lucky).", "7", "# not understood"),
];

#[test]
fn common_phrases_and_format_boxes_are_understood() {
    for (statement, sample, part) in PHRASES {
        let text = drafted(Some(&format!("Input\n{statement}")), &[sample]);
        assert!(text.contains(part), "{statement}\n{text}");
    }
}

#[test]
fn inputs_alone_give_marked_guesses() {
    assert_eq!(
        drafted(None, &["3\n5 0 70\n", "2\n1 1\n"]),
        "n : 1 <= n <= 10 # guess: 1 <= n, n <= 10\na[n] : 0 <= a <= 100 # guess: 0 <= a, a <= 100"
    );
}

#[test]
fn a_bound_that_a_large_test_breaks_is_dropped() {
    let large = format!("20000\n{}\n", "7 ".repeat(20_000));
    let text = drafted(
        Some("The first line has n (1 <= n <= 5). The next line has n integers."),
        &["2\n1 3\n", &large],
    );
    assert!(text.contains("# guess: n <= 1e5"), "{text}");
}

#[test]
fn inputs_without_a_shape_are_an_error() {
    assert!(draft(None, &[]).is_err());
    assert!(draft(None, &[b"\xff\n"]).is_err());
    assert!(draft(None, &[b"7 7\n", b"9 9 9\n9\n"]).is_err());
}

#[test]
fn damaged_statements_never_panic() {
    let scraps = [
        "(", ")", "|", "_", "{", "^", "≤", "<", ",", "...", "\"", "$", "\\", "\n", "é", "-", "10^999",
        " a_i ",
    ];
    let mut state = 1u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    for round in 0..210 {
        let mut text: Vec<char> = CASES[round % CASES.len()].0.chars().collect();
        for _ in 0..=below(12) {
            let start = below(text.len());
            let end = (start + below(6)).min(text.len());
            text.splice(start..end, scraps[below(scraps.len())].chars());
        }
        let sample = CASES[if round % 3 == 0 { below(CASES.len()) } else { round % CASES.len() }].1;
        drafted(Some(&text.into_iter().collect::<String>()), &[sample]);
    }
}
