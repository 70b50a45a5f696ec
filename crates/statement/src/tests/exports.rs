//! Statements for a package.

use super::{Fixture, PNG, assert_in_order};
use crate::Exporter;

fn names(exporter: &Exporter) -> Vec<&str> {
    exporter.pictures().iter().map(|(name, _)| name.as_str()).collect()
}

fn latex_of(markdown: &str) -> String {
    Fixture::new("statement.md", markdown).with_sample("1\n", "2\n").latex().0.latex
}

#[test]
fn formulas_html_and_links_lose_no_text() {
    assert_eq!(
        latex_of("If $a_i \\le 10^9$, pay $5.\n\n$$x^2$$\n\n\"50% & more_of it\""),
        "\\problemname{sum}\n\nIf $a_i \\le 10^9$, pay \\$5.\n\n\\[x^2\\]\n\n``50\\% \\& more\\_of it''\n"
    );
    assert_eq!(
        latex_of("# A\n\n10<sup>9</sup>, x<y and y>x, [here](http://a.example/b_c)"),
        "\\problemname{A}\n\n10\\textsuperscript{9}, x<y and y>x, here (\\texttt{http://a.example/b\\_c})\n"
    );
}

#[test]
fn a_statement_loses_only_the_stored_samples() {
    let sample = "# Sum\n\n## Samples\n\n### Sample 1\n\nInput:\n\n    1\n\nOutput:\n\n    2\n\n";
    assert_eq!(
        latex_of(&format!("{sample}## Notes\n\nAdd.")),
        "\\problemname{Sum}\n\n\\section*{Notes}\n\nAdd.\n"
    );
    let latex = latex_of(&format!(
        "{sample}| Step | Sum |\n|--|--:|\n| a | 7 |\n\n| Input | Output |\n|-|-|\n| 8 | 9 |"
    ));
    assert_in_order(&latex, &["Sample 1", "{|l|r|}", "a & 7", "{verbatim}\n8\n", "{verbatim}\n9\n"]);
    assert!(!latex.contains('2'), "{latex}");
}

#[test]
fn a_table_in_html_becomes_a_table() {
    let latex = latex_of("<table><tr><th colspan=2>a<tr><td rowspan=2>b<td>c<tr><td>d</table>");
    assert_in_order(&latex, &["{|l|l|}", r"\multicolumn{2}{|c|}{a} \\", r"b & c \\", "\n & d \\\\"]);
}

#[test]
fn latex_gets_every_picture_under_a_plain_name() {
    let markdown =
        "![](fig.PNG) ![](my%20fig.png) ![](my_fig.png) ![](../img/en/я.png) ![](anim.gif) ![](gone.png)";
    let mut fixture = Fixture::new("text/statement.md", markdown);
    for name in ["text/fig.PNG", "text/my fig.png", "text/my_fig.png", "img/en/я.png", "text/anim.gif"] {
        fixture = fixture.with(name, name);
    }
    let (latex, exporter) = fixture.latex();
    assert_eq!(names(&exporter), ["fig.png", "my_fig.png", "my_fig-2.png", "img/en/u044f.png", "anim.gif"]);
    assert_in_order(
        &latex.latex,
        &["]{fig.png}", "]{my_fig.png}", "]{my_fig-2.png}", "u044f.png}", r"\texttt{anim.gif}"],
    );
    assert_in_order(&exporter.warnings.join("\n"), &["anim.gif is copied", "gone.png is left out"]);
}

#[test]
fn a_copied_statement_changes_only_where_it_must() {
    let markdown = "![](my%20fig.png)\r\n";
    let (fixture, mut exporter) =
        (Fixture::new("statement.md", markdown).with("my fig.png", PNG), Exporter::default());
    assert_eq!(exporter.as_written(&fixture.statement()).unwrap(), markdown.as_bytes());
    let other = Fixture::new("ru/problem.tex", r"\input{part} \includegraphics{../up}").with("up.jpg", "up");
    let other = other.with("ru/part.tex", r"\includegraphics{my fig.png}").with("ru/my fig.png", "another");
    let written = exporter.as_written(&other.statement()).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), r"\includegraphics{my_fig.png} \includegraphics{up}");
    assert_eq!(names(&exporter), ["my fig.png", "my_fig.png", "up.jpg"]);
}

#[test]
fn the_latex_of_kattis_becomes_that_of_polygon_and_back() {
    let kattis = "\\problemname{A $\\frac{1}{2}$}\n\nAdd.\n\n\\section*{Input}\nTwo numbers.\n";
    let fixture = Fixture::new("problem.tex", kattis).with("example.01", "1").with("example.01.a", "2");
    let polygon = fixture.latex().0.for_polygon(&fixture.problem, &["example.01".into()]);
    assert_in_order(&polygon, &["{1.5 s}{64 megabytes}", "\\InputFile\nTwo", "{example.01.a}"]);
    let fixture = fixture.with("problem.tex", &polygon);
    assert_in_order(&fixture.latex().0.latex, &["\\section*{Examples}", "{verbatim}\n1\n"]);
    let fixture = fixture.with_sample("1", "2");
    assert_eq!(fixture.latex().0.latex, kattis);
    let pictured =
        polygon.replace("Add.", r"\t{x} \includegraphics[width=8cm,natwidth=32, natheight=36]{a.png}");
    assert!(
        fixture
            .with("problem.tex", pictured)
            .latex()
            .0
            .latex
            .contains(r"\texttt{x} \includegraphics[width=8cm, ]{a.png}")
    );
}
