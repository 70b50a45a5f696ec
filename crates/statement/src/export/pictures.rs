//! Gives each picture of a package's statements a name that the package allows, and that no other picture has.

use anyhow::Result;

use crate::folder::{Folder, PictureFile, split_extension};

const LATEX_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "pdf", "eps"];

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// A picture keeps its path if that stays in the statement's folder.
    AsWritten,
    /// A path has only the characters that Kattis allows, and its extension is in small letters.
    ForLatex,
}

#[derive(Default)]
pub struct Pictures {
    pub files: Vec<(String, Vec<u8>)>,
}

pub struct Copied {
    /// The exported statement names the picture in this way.
    pub reference: String,
    pub suits_latex: bool,
}

impl Pictures {
    pub fn add(&mut self, folder: &Folder, reference: &str, naming: Naming) -> Result<Copied> {
        let mut files = folder.pictures(reference)?;
        let for_latex = files.iter().position(|file| file.is_one_of(&LATEX_EXTENSIONS));
        let (suits_latex, is_embedded) = (for_latex.is_some(), reference.starts_with("data:"));
        if is_embedded && naming == Naming::AsWritten {
            return Ok(Copied { reference: reference.into(), suits_latex });
        }
        let path = if is_embedded { "picture.png".into() } else { folder.path_of(reference) };
        let (stem, own_extension) = split_extension(path.trim_start_matches("./"));
        let stays_inside = stem.split('/').all(|part| !["", ".", ".."].contains(&part));
        if naming == Naming::AsWritten
            && stays_inside
            && !reference.contains(':')
            && self.has_room(stem, &files)
        {
            self.store(stem, files);
            return Ok(Copied { reference: reference.into(), suits_latex });
        }
        for file in &mut files {
            file.extension.make_ascii_lowercase();
        }
        let plain = plain_path(stem);
        let (mut stem, mut number) = (plain.clone(), 1);
        while !self.has_room(&stem, &files) {
            number += 1;
            stem = format!("{plain}-{number}");
        }
        let named = &files[for_latex.filter(|_| naming == Naming::ForLatex).unwrap_or(0)];
        let reference =
            if own_extension.is_some() { format!("{stem}.{}", named.extension) } else { stem.clone() };
        self.store(&stem, files);
        Ok(Copied { reference, suits_latex })
    }

    /// Whether no other picture has one of the names that these files would get.
    fn has_room(&self, stem: &str, files: &[PictureFile]) -> bool {
        files.iter().all(|file| {
            let name = format!("{stem}.{}", file.extension);
            self.files.iter().all(|(other, bytes)| !other.eq_ignore_ascii_case(&name) || *bytes == file.bytes)
        })
    }

    fn store(&mut self, stem: &str, files: Vec<PictureFile>) {
        for PictureFile { extension, bytes } in files {
            let name = format!("{stem}.{extension}");
            if self.files.iter().all(|(other, _)| *other != name) {
                self.files.push((name, bytes));
            }
        }
    }
}

fn plain_path(stem: &str) -> String {
    let spelled = |letter: char| match letter {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '.' => letter.to_string(),
        _ if letter.is_ascii() => "_".into(),
        _ => format!("u{:04x}", u32::from(letter)),
    };
    let parts =
        stem.split('/').map(|part| part.trim_start_matches(['.', '-'])).filter(|part| !part.is_empty());
    let parts: Vec<String> = parts.map(|part| part.chars().map(spelled).collect()).collect();
    if parts.is_empty() { "picture".into() } else { parts.join("/") }
}
