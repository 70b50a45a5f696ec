//! One input of `stress`, with a generator and a reference in Python, against the usual shell loop.

use std::path::Path;

use anyhow::{Context, Result};
use olymp_base::files;

use crate::timing::{OLYMP, medians, print_table, run};

const LOOP_INPUTS: u32 = 30;
const PROGRAMS: [(&str, &str); 3] = [
    (
        "gen.py",
        "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 8)\nprint(n)\n\
         print(*(random.randint(1, 100) for _ in range(n)))\n",
    ),
    ("brute.py", "input()\nprint(sum(map(int, input().split())))\n"),
    (
        "sum.cpp",
        "#include <iostream>\nint main() { int n, x, sum = 0; std::cin >> n; while (std::cin >> x) sum += x; \
         std::cout << sum << '\\n'; }\n",
    ),
];

pub fn race(folder: &Path) -> Result<()> {
    PROGRAMS.iter().try_for_each(|(name, text)| files::write_scratch(&folder.join(name), text.as_bytes()))?;
    run(folder, &["g++", "-O2", "-o", "sum", "sum.cpp"])?;
    // A version manager's `python3` is a script, which would slow the loop down several times.
    let python =
        String::from_utf8(run(folder, &["python3", "-c", "import sys; print(sys.executable, end='')"])?.1)?;
    let each = format!(
        "for i in $(seq {LOOP_INPUTS}); do {python} gen.py $i >in; ./sum <in >out; {python} brute.py <in >ans; \
         cmp out ans || exit; done"
    );
    let stress = [
        OLYMP,
        "stress",
        "sum.cpp",
        "--generator",
        "gen.py",
        "--reference",
        "brute.py",
        "--duration",
        "2",
        "--json",
    ];
    let seconds = medians(2, |runner| {
        if runner == 0 {
            return Ok(run(folder, &["sh", "-c", &each])?.0 / f64::from(LOOP_INPUTS));
        }
        let (seconds, printed) = run(folder, &stress)?;
        let report: serde_json::Value = serde_json::from_slice(&printed)?;
        Ok(seconds / report["inputs"].as_f64().context("no count of inputs")?)
    })?;
    print_table("One input of stress", &["a shell loop", "olymp"], &seconds);
    Ok(())
}
