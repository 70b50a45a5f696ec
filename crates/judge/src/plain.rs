//! Makes a test that was saved by a Windows editor or pasted from a page read as a clean one.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use anyhow::Result;
use olymp_base::{files, text};
use sha2::{Digest, Sha256};

const CTRL_Z: u8 = 0x1a;
const WINDOWS_NO_BREAK_SPACE: u8 = 0xa0;
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// The hash of a text's plain form, since a checkout that changes line ends has edited nothing.
pub fn hash_of_plain(saved: &[u8]) -> String {
    format!("{:x}", Sha256::digest(made_plain(saved)))
}

/// Plain text has LF line ends and ordinary spaces, no byte order mark and no final Ctrl-Z. UTF-16 becomes UTF-8,
/// and binary data stays as it is.
pub fn made_plain(saved: &[u8]) -> Cow<'_, [u8]> {
    if !may_need_cleaning(saved) {
        return saved.into();
    }
    let decoded = text::has_byte_order_mark(saved).then(|| text::decode(saved));
    let bytes = decoded.as_deref().map_or(saved, str::as_bytes);
    if bytes.contains(&0) {
        return saved.into();
    }
    let bytes = bytes.strip_suffix(&[CTRL_Z]).unwrap_or(bytes);
    let mut plain = Vec::with_capacity(bytes.len());
    for (place, &byte) in bytes.iter().enumerate() {
        match (byte, bytes.get(place + 1)) {
            (b'\r', Some(b'\n' | b'\r')) if bytes[place + 1..].iter().take(2).any(|&next| next == b'\n') => {}
            (b'\r', _) => plain.push(b'\n'),
            _ => plain.push(byte),
        }
    }
    match String::from_utf8(plain) {
        Ok(text) => text.replace(NO_BREAK_SPACES, " ").into_bytes().into(),
        Err(other_encoding) => {
            let bytes = other_encoding.into_bytes();
            // Among other such bytes, it may be a letter or a part of one.
            let is_space = bytes.iter().all(|&byte| byte.is_ascii() || byte == WINDOWS_NO_BREAK_SPACE);
            bytes.into_iter().map(|byte| if is_space && !byte.is_ascii() { b' ' } else { byte }).collect()
        }
    }
}

/// The file made plain; `None` if it is so already. Most are, and are never held in memory whole.
pub(crate) fn read_if_not_plain(path: &Path) -> Result<Option<Vec<u8>>> {
    let (mut file, mut block) = (files::open(path)?, [0; 32 << 10]);
    while let length @ 1.. = file.read(&mut block)? {
        if may_need_cleaning(&block[..length]) {
            let saved = files::read(path)?;
            let plain = made_plain(&saved);
            return Ok((plain != saved).then(|| plain.into_owned()));
        }
    }
    Ok(None)
}

fn may_need_cleaning(bytes: &[u8]) -> bool {
    !bytes.is_ascii() || bytes.contains(&b'\r') || bytes.contains(&CTRL_Z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_clean_text() {
        let wide: Vec<u8> = "\u{feff}1 2\r\n3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            "1 2\r\n3\r\n",
            "1 2\r3\r",
            "1 2\r\r\n3\n",
            "\u{feff}1 2\n3\n",
            "1\u{a0}2\n3\n",
            "1 2\r\n3\r\n\x1a",
        ];
        for bytes in saved.map(str::as_bytes).into_iter().chain([&wide[..], b"1\xa02\n3\n"]) {
            assert_eq!(*made_plain(bytes), *b"1 2\n3\n", "{bytes:?}");
        }
    }

    #[test]
    fn binary_data_and_other_encodings_keep_their_bytes() {
        assert_eq!(*made_plain(b"\0\r\n\x1a"), *b"\0\r\n\x1a");
        assert_eq!(*made_plain(b"\xe4\xe0\r\n"), *b"\xe4\xe0\n");
    }
}
