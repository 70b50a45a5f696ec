//! Tells which names are those of samples. Pupils see a sample in full, so a name that only has the word in it is not
//! enough.

const SAMPLE_NAMES: [&str; 5] = ["sample", "samples", "sampleinput", "sampletest", "sampletests"];
const SECRET_FOLDERS: [&str; 3] = ["secret", "hidden", "private"];

/// Says whether a test, or a folder that it is in, has just the name of a sample.
pub fn is_path_of_sample(path: &str) -> bool {
    let has_name = |names: &[&str]| path.split('/').any(|part| names.contains(&letters_of(part).as_str()));
    has_name(&SAMPLE_NAMES) && !has_name(&SECRET_FOLDERS)
}

/// Says whether the name of a subtask says that it holds the samples.
pub fn is_subtask_of_samples(name: &str) -> bool {
    is_path_of_sample(name) || ["example", "examples"].contains(&letters_of(name).as_str())
}

/// Numbers and punctuation may be anywhere in a name, as in `00_sample_01`.
fn letters_of(name: &str) -> String {
    name.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_with_any_other_word_is_secret() {
        for name in
            "sample Sample1 01-sample 00_sample_01 sample-test-2 samples/big tests/sample/1".split(' ')
        {
            assert!(is_path_of_sample(name), "{name}");
        }
        let secret =
            "07-random-sample-big sample-killer resample anti_sample1 sample1б not-samples/1 secret/sample1";
        for name in secret.split(' ') {
            assert!(!is_path_of_sample(name), "{name}");
        }
    }
}
