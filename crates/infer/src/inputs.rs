//! Checks the text of an input, and tidies its spacing.

/// The text of an input, without a byte order mark and without the spaces at its end.
pub fn text_of(input: &[u8]) -> Result<&str, String> {
    let is_plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match str::from_utf8(input).map(|text| text.trim_start_matches('\u{feff}').trim_end()) {
        Ok(text) if text.bytes().all(is_plain) => Ok(text),
        _ => Err("an input has a character that is not plain ASCII, and a spec cannot describe that".into()),
    }
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn without_blank_lines(text: &str) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !is_blank(line)).collect();
    lines.join("\n")
}

/// The input as a validator wants it: with single spaces, and with a line break after each line.
pub fn tidy(text: &str) -> Vec<u8> {
    padded(text, 0)
}

/// The tidied input, with empty lines added until it has `length` lines.
pub fn padded(text: &str, length: usize) -> Vec<u8> {
    let mut tidy = String::new();
    for line in text.lines() {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        tidy += &words.join(" ");
        tidy.push('\n');
    }
    tidy += &"\n".repeat(length.saturating_sub(text.lines().count()));
    tidy.into_bytes()
}
