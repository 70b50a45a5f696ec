//! A class with all that is hard to show on a page: long names, long tokens, many problems and every kind of cell.

use crate::support::{self, Run};
use crate::workdir::{Workdir, have_tools};

/// This pupil loses points in every way that a page must explain.
pub const WEAK: &str = "Konstantinopolskaya-Preobrazhenskaya_Aleksandra";
/// Each of these is only in a secret test, or in what the jury's programs say of one.
pub const SECRETS: [&str; 4] = ["hiddenname", "7171", "8282", "9393"];

const SUM: &str = "print(sum(map(int, input().split())))\n";
/// It gives half of the points to an output of `half`, and breaks on `break`.
const CHECKER: &str = "import sys
given, output, answer = (open(name).read().strip() for name in sys.argv[1:4])
if output == 'break': sys.exit(print('the checker broke on', given, file=sys.stderr) or 3)
if output == 'half': sys.exit(print('points 0.5 nearly right on', given, file=sys.stderr) or 7)
sys.exit(output != answer)";
const INTERACTOR: &str = "import sys
given = open(sys.argv[1]).read().strip()
print('say', given, 'x' * 300, flush=True)
sys.exit(input() != given)";

/// The contest has this many problems: `sum`, `half`, `talk`, `broken`, and then `extra-5` and so on.
pub fn hard_class(problems: usize) -> Option<Workdir> {
    let workdir = have_tools(&["python3"]).then(Workdir::empty)?;
    write_problems(&workdir);
    let absent: Vec<String> = (1..=25).map(|number| format!("Absent {number}")).collect();
    let mut contest = format!("name = '{}'\n", "Olympiad_".repeat(9));
    contest += &format!("roster = ['anna', 'boris', '{WEAK}', '{}']\n", absent.join("', '"));
    contest +=
        "[[problem]]\npath = 'sum'\nweight = 0.5\n[[problem]]\npath = 'half'\n[[problem]]\npath = 'talk'\n";
    contest += "[[problem]]\npath = 'half'\nname = 'broken'\n";
    for number in 5..=problems {
        let name = if number == 8 {
            "a_very_long_name_of_a_problem_with_no_space".into()
        } else {
            format!("extra-{number}")
        };
        contest += &format!("[[problem]]\npath = 'extra'\nname = '{name}'\n");
        workdir.write(&format!("class/anna/{name}.py"), SUM);
    }
    contest += "[[mark]]\npupil = 'boris'\nproblem = 'half'\npoints = 70\nreason = 'APPEAL-REASON'\n";
    workdir.write("contest.toml", contest);
    write_handins(&workdir);
    Some(workdir)
}

fn write_problems(workdir: &Workdir) {
    let test = |name: &str, input: &str, answer: &str| {
        workdir
            .write(&format!("{name}.in"), format!("{input}\n"))
            .write(&format!("{name}.ans"), format!("{answer}\n"));
    };
    for number in 1..=5 {
        test(&format!("sum/samples/{number}"), &format!("{number} 100"), &(number + 100).to_string());
    }
    test("sum/tests/1/hiddenname", "7171 1", "7172");
    test("sum/tests/2/1", "0 0", "0");
    workdir.write("sum/problem.toml", "[[subtask]]\npoints = 40\n[[subtask]]\npoints = 60");
    for (problem, secret) in [("half", "8282"), ("talk", "9393")] {
        test(&format!("{problem}/samples/1"), "55", "55");
        test(&format!("{problem}/tests/1/hiddenname"), secret, secret);
    }
    let subtask = "[[subtask]]\npoints = 100\nscoring = 'sum'";
    workdir
        .write("half/check.py", CHECKER)
        .write("half/problem.toml", format!("checker_protocol = 'testlib'\n{subtask}"));
    workdir.write("talk/interact.py", INTERACTOR).write("talk/problem.toml", subtask);
    test("extra/1", "1 2", "3");
    test("extra/2", "2 2", "4");
    // Nobody passes this one, so that the scores have decimals.
    test("extra/3", "2 2", "5");
}

fn write_handins(workdir: &Workdir) {
    let weak = |file: &str, text: &str| {
        workdir.write(&format!("class/{WEAK}/{file}"), text);
    };
    weak("sum/main.py", "import helper");
    weak(
        "sum/helper.py",
        &format!(
            "import sys\nprint('e' * 3000, file=sys.stderr)\nprint(0 if input() == '0 0' else '6' * 3000)\n#{}\n",
            "long".repeat(20_000)
        ),
    );
    weak("half.py", "print(55 if input() == '55' else 'half')");
    weak("talk.py", "print(input().split()[1] + '0')");
    weak("broken.py", "print('break')");
    weak("extra-5.py", &format!("print({} +)", "unbroken_name_".repeat(30)));
    weak("extra-6.py", "print(0)");
    weak("extra-10.py", &SUM.replace("input()", "input('Numbers: ')"));
    weak("extra-7.py", "raise Exception('oops' * 100)");
    weak("extra-9.py.docx", "");
    workdir
        .write("class/anna/sum.py", format!("{SUM}# ORIGINAL\n"))
        .write("class/anna/talk.py", "input()\nprint(55)");
    workdir.write("class/boris/sum_v1.py", format!("{SUM}# COPY\n"));
    workdir.write("class/boris/sum_v2.py", "a, b = map(int, input().split())\nprint(a + b)\n");
    workdir.write("class/anna/half.py", "print('half')");
    workdir.write("class/boris/half.py", "print(0)");
}

/// Writes `LOCALE/coach.html` and a page for each pupil in `LOCALE/pupils`. The exit code is 2, as there is a JE.
pub fn write_pages(workdir: &Workdir, locale: &str) -> Run {
    let (coach, pupils) = (format!("{locale}/coach.html"), format!("{locale}/pupils"));
    let flags = ["--time-limit", "60", "--locale", locale, "--html", &coach, "--feedback", &pupils];
    let mut command = workdir.olymp_command(&["contest", "contest.toml", "class"]);
    support::run(command.args(flags), b"").exits(2).says("Not judged")
}
