//! The commands of LaTeX that only print a character, and those that only change the layout.

/// What a command with no argument prints.
pub fn symbol(name: &str) -> Option<&'static str> {
    Some(match name {
        "#" => "#",
        "$" | "textdollar" => "$",
        "%" => "%",
        "&" => "&",
        "_" | "textunderscore" => "_",
        "{" | "textbraceleft" => "{",
        "}" | "textbraceright" => "}",
        "" | " " | "\n" | "\t" | ";" | ":" | "space" | "enspace" | "hfill" => " ",
        "," | "thinspace" => "\u{202f}",
        "quad" | "qquad" => "\u{2003}",
        "ldots" | "dots" | "textellipsis" => "…",
        "textbackslash" => "\\",
        "textasciitilde" => "~",
        "textasciicircum" => "^",
        "textless" => "<",
        "textgreater" => ">",
        "textbar" => "|",
        "textendash" => "–",
        "textemdash" => "—",
        "textquotesingle" => "'",
        "textquotedbl" => "\"",
        "textquoteleft" | "lq" => "‘",
        "textquoteright" | "rq" => "’",
        "textquotedblleft" | "grqq" => "“",
        "textquotedblright" => "”",
        "glqq" => "„",
        "guillemotleft" | "guillemetleft" | "flqq" => "«",
        "guillemotright" | "guillemetright" | "frqq" => "»",
        "textnumero" | "No" => "№",
        "textdegree" => "°",
        "textbullet" => "•",
        "textvisiblespace" => "␣",
        "copyright" | "textcopyright" => "©",
        "texttrademark" => "™",
        "textregistered" => "®",
        "euro" | "texteuro" => "€",
        "pounds" => "£",
        "dag" => "†",
        "S" => "§",
        "slash" => "/",
        "ss" => "ß",
        "ae" => "æ",
        "AE" => "Æ",
        "aa" => "å",
        "AA" => "Å",
        "o" => "ø",
        "O" => "Ø",
        "l" => "ł",
        "L" => "Ł",
        "i" => "i",
        "TeX" => "TeX",
        "LaTeX" => "LaTeX",
        _ => return None,
    })
}

/// The combining mark that a command puts on its argument.
pub fn accent(name: &str) -> Option<char> {
    Some(match name {
        "`" => '\u{300}',
        "'" => '\u{301}',
        "^" => '\u{302}',
        "~" => '\u{303}',
        "=" => '\u{304}',
        "u" => '\u{306}',
        "." => '\u{307}',
        "\"" => '\u{308}',
        "r" => '\u{30a}',
        "H" => '\u{30b}',
        "v" => '\u{30c}',
        "c" => '\u{327}',
        "k" => '\u{328}',
        _ => return None,
    })
}

/// The number of arguments of a command that prints nothing.
pub fn layout_arguments(name: &str) -> Option<usize> {
    Some(match name {
        "-" | "/" | "@" | "!" | "noindent" | "indent" | "centering" | "raggedright" | "raggedleft"
        | "smallskip" | "medskip" | "bigskip" | "vfill" | "newpage" | "clearpage" | "pagebreak"
        | "nopagebreak" | "nobreak" | "allowbreak" | "begingroup" | "endgroup" | "relax" | "protect"
        | "xspace" | "sloppy" | "strut" | "tiny" | "scriptsize" | "footnotesize" | "small" | "normalsize"
        | "large" | "Large" | "LARGE" | "huge" | "Huge" | "rm" | "sf" | "sc" | "rmfamily" | "sffamily"
        | "scshape" | "normalfont" | "upshape" | "hline" | "toprule" | "midrule" | "bottomrule"
        | "endhead" | "tightlist" | "maketitle" | "arraybackslash" => 0,
        "vspace" | "hspace" | "phantom" | "hphantom" | "vphantom" | "color" | "cline" | "rowcolor"
        | "cellcolor" | "documentclass" | "usepackage" | "usetikzlibrary" | "pagestyle" | "thispagestyle"
        | "selectlanguage" | "lstset" | "captionsetup" => 1,
        "setlength" | "addtolength" | "setcounter" | "addtocounter" | "rule" => 2,
        "definecolor" | "newenvironment" | "renewenvironment" => 3,
        _ => return None,
    })
}

/// For a command that prints its last argument as it is, the number of arguments before that.
pub fn box_arguments(name: &str) -> Option<usize> {
    Some(match name {
        "text" | "mbox" | "hbox" | "fbox" | "makebox" | "framebox" | "textrm" | "textsf" | "textsc"
        | "textup" | "textmd" | "textnormal" | "shortstack" | "makecell" | "subfigure" | "subfloat"
        | "pandocbounded" => 0,
        "textcolor" | "colorbox" | "parbox" | "scalebox" | "rotatebox" | "raisebox" => 1,
        "resizebox" => 2,
        _ => return None,
    })
}
