//! Statements as a page.

use olymp_problem::{Derivation, Limits, Origin};

use super::{Fixture, PNG, assert_in_order};

#[test]
fn each_spelling_of_a_formula_is_typeset() {
    for formula in
        ["$x^2$", "$ x^2 $", "$$x^2$$", "$$$x^2$$$", r"\(x^2\)", r"\[x^2\]", "x^2", r"$\text{if $x^2$}$"]
    {
        let (html, warnings) =
            Fixture::new("statement.md", &format!("Type `$ y_1 $`, and pay $5 for {formula}.")).page();
        assert_in_order(&html, &["<code>$ y_1 $</code>", "pay $5 for ", "<msup><mi>x</mi>", "<mn>2</mn>"]);
        assert_eq!(warnings, "", "{formula}");
    }
}

#[test]
fn what_cannot_be_typeset_stays_text_and_is_named() {
    let latex = r"$\odd{x} < 1$ \mine{word} \begin{tikzpicture}\draw (0,0);\end{tikzpicture} \input{gone}";
    let (html, warnings) = Fixture::new("statement.tex", latex).page();
    assert_in_order(&html, &[r"\odd{x} &lt; 1", r"\mine</code>{word}", r"\draw (0,0);", "gone"]);
    assert_in_order(&warnings, &["included file gone", r"\mine", "tikzpicture", r"$\odd{x} < 1$"]);
}

#[test]
fn active_html_stays_text_and_plain_html_works() {
    let markdown = "# <script>t</script>\n\n<script>a()</script>\n\n<img src=x onerror=a()> [link](javascript:a()) \
                    $\\operatorname{<script>}$ x<y and y>x, print <s>\n\n<table><tr><td colspan=2>10<sup>9</sup> &le;</table>";
    let (html, warnings) = Fixture::new("statement.md", markdown).page();
    assert!(!html.contains("<script") && !html.contains("<img") && !html.contains("javascript"), "{html}");
    assert_in_order(
        &html,
        &["&lt;script&gt;a()", "x&lt;y and y&gt;x, print &lt;s&gt;", "colspan=\"2\"", "<sup>9</sup>"],
    );
    assert_in_order(
        &warnings,
        &["<script> is printed as plain text", "<img> is printed as plain text", "operatorname"],
    );
}

#[test]
fn pictures_are_inlined_only_from_the_problem() {
    let markdown = "![](<A b.PNG>) ![](a%20B.png) ![](../top.png) ![](c.pdf) \
                    ![](../../outside.png) ![](link.png) ![](https://a.example/d.png) ![](answer.png)";
    let fixture =
        Fixture::new("text/statement.md", markdown).with("text/c.pdf", "%PDF").with("text/answer.png", "42");
    let fixture =
        ["text/A b.PNG", "top.png", "text/c.png"].iter().fold(fixture, |own, name| own.with(name, PNG));
    let fixture = fixture.with("../outside.png", b"\x89PNG secret");
    let root = fixture.root.path();
    let has_link =
        olymp_base::files::link(&root.join("outside.png"), &root.join("problem/text/link.png")).is_ok();
    let (html, warnings) = fixture.page();
    assert_eq!([html.matches("<img").count(), html.matches("image/png;base64,iVBORyBvbmU=").count()], [4, 4]);
    assert_in_order(
        &warnings,
        &["outside.png is left out: it is outside", "link.png", "does not download", "answer.png"],
    );
    assert_eq!(warnings.matches("it is outside the problem").count(), 1 + usize::from(has_link));
}

#[test]
fn latex_includes_nothing_from_outside_the_problem() {
    let fixture = Fixture::new("statement.tex", "").with("../outside.tex", "secret");
    let absolute = fixture.root.path().join("outside.tex");
    let latex = format!(
        r"\input{{../outside}} \verbatiminput{{{}}} \exmpfile{{../outside.tex}}{{a}}",
        absolute.display()
    );
    let (html, warnings) = fixture.with("statement.tex", latex).page();
    assert!(!html.contains("secret") && warnings.lines().count() == 3, "{html}\n{warnings}");
}

#[test]
fn a_kattis_statement_has_its_macros_tables_and_samples_in_place() {
    let latex = r"\problemname{Sum}\input{common} % \input{gone}
        See Figure~\ref{f}: $n \le \maxn$ --- ``yes'' \verb|{%| 50\%. \nextsample
        \begin{figure}[h]\includegraphics[width=.5\textwidth]{fig}\caption{A tree}\label{f}\end{figure}
        \begin{Input}\begin{itemize}\item one \item two\end{itemize}\end{Input}
        \begin{tabular}{|l|r|}\hline \multirow{2}{*}{a} & b \\ & c \\ \multicolumn{2}{c}{d} \\ \hline\end{tabular}";
    let fixture = Fixture::new("problem.tex", latex)
        .with("common.tex", r"\newcommand{\maxn}{123}")
        .with("fig.png", PNG);
    let (html, warnings) = fixture.with_sample("first", "1").with_sample("second", "2").page();
    assert_in_order(
        &html,
        &["<h1>Sum</h1>", "1.5 s", "64 MiB", "Figure\u{a0}1", "<mn>123</mn>", "— “yes” <code>{%</code> 50%"],
    );
    assert_in_order(
        &html,
        &["first", "width: 50.0%", "Figure 1: A tree", "<h2>Input</h2>", "<li>two</li>", "second"],
    );
    assert_in_order(&html, &["rowspan=\"2\">a", "right\">b", "<tr><td class=\"right\">c", "colspan=\"2\""]);
    assert_eq!(warnings, "");
}

#[test]
fn a_russian_statement_of_polygon_gets_russian_labels() {
    let latex = "\\begin{problem}{Сумма}{stdin}{stdout}{9 с}{9 МБ}\nСложите <<числа>>.\n\\InputFile\nДва числа.\n\
                 \\Example\\begin{example}\\exmpfile{example.01}{example.01.a}%\n\\end{example}\\Note Всё.\\end{problem}";
    let fixture =
        Fixture::new("problem.tex", latex).with("example.01", "1_{ 2%\r\n").with("example.01.a", "3\n");
    let (html, warnings) = fixture.with_sample("1 2", "3").page();
    assert_in_order(
        &html,
        &["Сумма", "по времени", "1,5 с", "«числа»", "Формат входных", "Пример", "1_{ 2%<", "Замечание"],
    );
    assert_eq!((html.matches("class=\"sample").count(), &*warnings), (1, ""));
}

#[test]
fn each_sample_is_shown_once_and_before_the_notes() {
    let markdown = "## Examples\n\nInput:\n\n    quoted\n\nOutput:\n\n    1\n\n## Notes\n\nEasy.";
    let (html, _) =
        Fixture::new("statement.md", markdown).with_sample("quoted\n", "1").with_sample("other", "2").page();
    assert_in_order(&html, &["<h2>Examples", "standard input", "quoted", "other", "<h2>Notes"]);
    assert_eq!([html.matches("quoted").count(), html.matches("Input:").count()], [1, 0]);
}

#[test]
fn only_a_known_limit_is_printed_and_a_wrong_one_is_named() {
    let mut fixture = Fixture::new("statement.md", "- Time: 1.5 s\n- Memory: 32 MiB\n");
    let (html, warnings) = fixture.page();
    assert!(html.matches("1.5 s").count() == 1 && warnings.contains("Memory: 32 MiB"), "{html}\n{warnings}");
    let derivation = Some(Derivation { multiplier: 2.0, resolution: std::time::Duration::from_secs(1) });
    for limits in
        [Limits::default(), Limits { time_origin: Origin::Derived, derivation, ..Limits::default() }]
    {
        fixture.problem.limits = limits;
        assert!(!fixture.page().0.contains(" limit:"));
    }
}
