//! A class of 100 on 5 problems: how busy the cores are, olymp's own memory, and judging again.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use olymp_base::files;

use crate::timing::{OLYMP, command, run};

const PUPILS: u64 = 100;
const PROBLEMS: u64 = 5;
const TESTS: u64 = 10;
const NUMBERS: u64 = 2000;

pub fn measure(folder: &Path) -> Result<()> {
    write_class(folder)?;
    let words = [OLYMP, "contest", "problems", "class", "--html", "page.html"];
    let (start, idle_before, mut peak_kib) = (Instant::now(), idle_ticks()?, 0);
    let mut child = command(folder, &words).stdout(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() {
        peak_kib = peak_kib.max(own_peak_kib(child.id()).unwrap_or(0));
        std::thread::sleep(Duration::from_millis(10));
    }
    let (first, idle) = (start.elapsed().as_secs_f64(), (idle_ticks()? - idle_before) as f64 / 100.0);
    ensure!(child.wait()?.success(), "the contest failed");
    let mut again = (0..5).map(|_| Ok(run(folder, &words)?.0)).collect::<Result<Vec<f64>>>()?;
    again.sort_by(f64::total_cmp);
    let cores = std::thread::available_parallelism()?.get() as f64;
    println!("| {PUPILS} pupils, {PROBLEMS} problems | |\n|---|--:|");
    println!(
        "| The first time | {first:.1} s |\n| Cores busy | {:.0}% |",
        100.0 * (1.0 - idle / cores / first)
    );
    println!("| olymp's own peak | {:.0} MiB |", peak_kib as f64 / 1024.0);
    println!("| Again, median of 5 | {:.2} s, {:.1}% |", again[2], 100.0 * again[2] / first);
    Ok(())
}

/// Every source differs, half are C and half Python, and a third are wrong on every other test.
fn write_class(folder: &Path) -> Result<()> {
    for problem in 1..=PROBLEMS {
        for test in 1..=TESTS {
            let numbers: Vec<u64> =
                (1..=NUMBERS).map(|index| index * test * problem % 1009 + test % 2).collect();
            let input = numbers.iter().map(|number| format!("{number} ")).collect::<String>();
            let path = folder.join(format!("problems/sum{problem}/{test}"));
            files::write_scratch(&path.with_extension("in"), format!("{test}\n{input}\n").as_bytes())?;
            files::write_scratch(
                &path.with_extension("ans"),
                numbers.iter().sum::<u64>().to_string().as_bytes(),
            )?;
        }
        for pupil in 1..=PUPILS {
            let (slip, own) = (u64::from(pupil % 3 == 0), pupil * PROBLEMS + problem);
            let (extension, code) = if pupil % 2 == 0 {
                (
                    "py",
                    format!(
                        "own = {own}\nt = int(input())\nprint(sum(map(int, input().split())) + t % 2 * {slip})\n"
                    ),
                )
            } else {
                let body = format!(
                    "long t, x, s = 0; scanf(\"%ld\", &t); while (scanf(\"%ld\", &x) > 0) s += x; printf(\"%ld\", s + t % 2 * {slip});"
                );
                ("c", format!("#include <stdio.h>\nint own = {own};\nint main() {{ {body} }}\n"))
            };
            files::write_scratch(
                &folder.join(format!("class/p{pupil}/sum{problem}.{extension}")),
                code.as_bytes(),
            )?;
        }
    }
    Ok(())
}

/// In hundredths of a second, of all cores, with the time spent waiting for a disk.
fn idle_ticks() -> Result<u64> {
    let stat = fs::read_to_string("/proc/stat")?;
    let fields = stat.lines().next().context("/proc/stat is empty")?.split_whitespace();
    fields.skip(4).take(2).map(|ticks| Ok(ticks.parse::<u64>()?)).sum()
}

fn own_peak_kib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
