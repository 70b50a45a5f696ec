//! From an edit of a program that includes `bits/stdc++.h` to its verdict, against only compiling it.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use olymp_base::files;

use crate::timing::{OLYMP, medians, print_table, run};

const SORT: &str = "#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto& x : a) cin >> x;
    sort(a.begin(), a.end());
    for (auto x : a) cout << x << ' ';
}
";
/// What a person takes over an edit, at the least. olymp precompiles the header meanwhile.
const FIRST_EDIT: Duration = Duration::from_secs(20);

pub fn race(folder: &Path) -> Result<()> {
    files::write_scratch(&folder.join("tests/1.in"), b"3\n3 1 2\n")?;
    files::write_scratch(&folder.join("tests/1.ans"), b"1 2 3\n")?;
    let commands: [&[&str]; 3] = [
        &["g++", "-O2", "-o", "sort", "sort.cpp"],
        &[OLYMP, "judge", "tests", "sort.cpp"],
        &["g++", "-O2", "-std=gnu++20", "-o", "sort", "sort.cpp"],
    ];
    let mut edits = 0;
    let mut edit_and_run = |runner: usize| {
        edits += 1;
        files::write_scratch(&folder.join("sort.cpp"), format!("{SORT}int edit = {edits};\n").as_bytes())?;
        Ok(run(folder, commands[runner])?.0)
    };
    let first = edit_and_run(1)?;
    std::thread::sleep(FIRST_EDIT);
    let mut seconds = medians(commands.len(), edit_and_run)?;
    seconds.push(first);
    print_table(
        "Edit to verdict",
        &["g++ -O2", "olymp", "g++ -O2 with olymp's standard", "olymp, empty cache, one run"],
        &seconds,
    );
    Ok(())
}
