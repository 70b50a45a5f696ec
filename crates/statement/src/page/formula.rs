//! Turns a formula's TeX into MathML.

use anyhow::{Result, anyhow, bail, ensure};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{Content, Dimension, DimensionUnit, Event};
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage, push_mathml};
use regex_lite::Captures;

use crate::tex::example_text;

const MAX_BYTES: usize = 4000;
/// The parser calls itself for each nested command, and this is room for the longest formula.
const STACK_BYTES: usize = 64 << 20;
const SPACE_EM: f32 = 0.33;

/// What the renderer writes, and what looks right in a browser. The style sheet draws the line of `\overline`.
const RETOUCHED: [(&str, &str); 3] = [
    ("<mi>‾</mi></mover>", "<mspace class=\"overline\"/></mover>"),
    ("<mi>…</mi>", "<mi class=\"dots\">…</mi>"),
    ("<mi>⋯</mi>", "<mi class=\"dots\">⋯</mi>"),
];

/// Commands that statements use and the parser lacks, each with what stands in for it.
const RESPELLED: [(&str, &str); 12] = [
    ("t", r"\texttt"),
    ("mbox", r"\text"),
    ("hbox", r"\text"),
    ("textnormal", r"\text"),
    ("textsc", r"\text"),
    ("emph", r"\textit"),
    ("nonumber", ""),
    ("notag", ""),
    ("xspace", ""),
    ("ensuremath", ""),
    ("tg", r"\operatorname{tg}"),
    ("ctg", r"\operatorname{ctg}"),
];

pub fn mathml(tex: &str, display_mode: DisplayMode) -> Result<String> {
    ensure!(tex.len() <= MAX_BYTES, "it is too long");
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let converting = thread.spawn_scoped(scope, || convert(tex, display_mode))?;
        converting.join().unwrap_or_else(|_| bail!("the converter failed on it"))
    })
}

fn convert(tex: &str, display_mode: DisplayMode) -> Result<String> {
    let (tex, storage) = (respelled(tex), Storage::new());
    ensure!(
        !regex!(r"\\(?:[egx]?def|let|futurelet|char)\b").is_match(&tex),
        r"it uses a low-level TeX command, such as \def"
    );
    let parsed: Result<Vec<Event>, ParserError> = Parser::new(&tex, &storage).collect();
    let events = parsed.map_err(|error| {
        let message = error.to_string();
        anyhow!("{}", message.lines().next().unwrap_or_default().trim_start_matches("parsing error: "))
    })?;
    // The parser leaves the escapes of `\text` as they are, and spells `~` in HTML.
    let mut texts = Vec::new();
    for event in &events {
        texts.push(match event {
            Event::Content(Content::Text(text)) => example_text(text),
            // The renderer would write this name without escaping it.
            Event::Content(Content::Function(name)) if name.contains(['<', '&']) => {
                bail!("the name of an operator cannot contain < or &")
            }
            _ => String::new(),
        });
    }
    let events = events.into_iter().zip(&texts).map(|(event, text)| match event {
        Event::Content(Content::Text(_)) if text == "&nbsp;" || text.trim().is_empty() => {
            let width = Dimension::new(if text.is_empty() { 0.0 } else { SPACE_EM }, DimensionUnit::Em);
            Event::Space { width: Some(width), height: None, depth: None }
        }
        Event::Content(Content::Text(_)) => Event::Content(Content::Text(text)),
        other => other,
    });
    let mut mathml = String::new();
    push_mathml(
        &mut mathml,
        events.map(Ok::<_, ParserError>),
        RenderConfig { display_mode, ..RenderConfig::default() },
    )?;
    for (written, retouched) in RETOUCHED {
        mathml = mathml.replace(written, retouched);
    }
    // The renderer does not escape the sign for less.
    Ok(regex!("<([^a-z/])").replace_all(&mathml, "&lt;$1").into())
}

fn respelled(tex: &str) -> String {
    let respell = |found: &Captures| match RESPELLED.iter().find(|(name, _)| *name == &found[0][1..]) {
        Some((_, own)) => (*own).to_owned(),
        None => found[0].to_owned(),
    };
    let tex = regex!(r"\\[a-zA-Z]+|\\.").replace_all(tex, respell);
    let tex = regex!(r"\\label\{[^{}]*\}").replace_all(&tex, "");
    // A formula inside `\text` is moved out of it.
    let move_out = |found: &Captures| {
        let text_or_formula = |(place, part): (usize, &str)| {
            if place % 2 == 0 { format!("\\text{{{part}}}") } else { part.to_owned() }
        };
        found[1].split('$').enumerate().map(text_or_formula).collect::<String>()
    };
    // A comma in braces groups digits, and has no space after it.
    regex!(r"\\text\{([^{}\\$]*\$[^{}]*)\}").replace_all(&tex, move_out).replace("{,}", r"\text{,}")
}
