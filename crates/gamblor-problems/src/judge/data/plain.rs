//! A plain folder of tests: which files are inputs, and where their answers are.
//!
//! An input has the word `in` or `input` in its name or as one of its folders. Its answer has the same path, with a word
//! such as `out` in that word's place: `1.in` and `1.ans`, `in1.txt` and `ans1.txt`, `in/1.txt` and `out/1.txt`. Polygon's
//! inputs are only numbered: `01` and `01.a`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::DirEntry;

use super::contents::FileTest;
use crate::Error;
use crate::judge::compare::Comparison;

const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] = ["ans", "out", "answer", "output", "answers", "outputs", "expected"];
/// The endings of a test, besides a number. Others, as in `input.py`, mark something else.
const ENDINGS: [&str; 5] = ["in", "input", "txt", "dat", ""];

/// The tests among the files of a folder.
pub(super) fn tests(folder: &Path, files: &[DirEntry]) -> Result<Vec<FileTest>, Error> {
    let test = |file: &DirEntry| FileTest {
        input: file.path().to_owned(),
        answer: answer(file),
        comparison: Comparison::default(),
    };
    let tests: Vec<FileTest> = files.iter().filter(|file| is_input(file)).map(test).collect();
    if tests.is_empty() {
        let others = "nor any like in1.txt, in/1.txt, or 01 with 01.a";
        return Err(Error::Invalid(format!("there are no .in files in {}, {others}", folder.display())));
    }
    Ok(tests)
}

fn is_among(words: &[&str], word: impl AsRef<OsStr>) -> bool {
    words.iter().any(|known| word.as_ref().eq_ignore_ascii_case(known))
}

fn is_number(word: &OsStr) -> bool {
    word.as_encoded_bytes().iter().all(u8::is_ascii_digit)
}

/// A name as its runs of letters, and what lies between them.
fn pieces(name: &OsStr) -> Vec<String> {
    let characters: Vec<char> = name.to_string_lossy().chars().collect();
    characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()).map(String::from_iter).collect()
}

/// The nearest folder with a name like `in`, no higher than the one that was given.
fn input_folder(file: &DirEntry) -> Option<&Path> {
    let mut folders = file.path().ancestors().skip(1).take(file.depth());
    folders.find(|folder| is_among(&INPUT_WORDS, folder.file_name().unwrap_or_default()))
}

fn is_input(file: &DirEntry) -> bool {
    let name = pieces(file.file_name());
    let has_word = |words: &[&str]| name.iter().any(|piece| is_among(words, piece));
    let ending = file.path().extension().unwrap_or_default();
    let has_plain_ending = is_among(&ENDINGS, ending) || is_number(ending);
    let is_marked = has_word(&INPUT_WORDS) || input_folder(file).is_some();
    is_among(&["in"], ending) || (has_plain_ending && is_marked && !has_word(&ANSWER_WORDS)) || is_polygon_input(file)
}

fn is_polygon_input(file: &DirEntry) -> bool {
    let is_in_tests = file.path().parent().is_some_and(|folder| folder.ends_with("tests"));
    is_number(file.file_name()) && (is_in_tests || file.path().with_extension("a").is_file())
}

fn answer(input: &DirEntry) -> Option<PathBuf> {
    let beside = answer_names(input.path());
    let in_another_folder = || answer_in_another_folder(input.path(), input_folder(input)?, &beside);
    beside.iter().find(|path| path.is_file()).cloned().or_else(in_another_folder)
}

/// Each word for an answer: in small letters, in capitals, and with a capital first.
fn answer_words() -> impl Iterator<Item = String> {
    let spellings = |word: &str| [word.to_owned(), word.to_uppercase(), word[..1].to_uppercase() + &word[1..]];
    ANSWER_WORDS.into_iter().flat_map(spellings)
}

/// The paths that an input's answer may have in the input's own folder, the most likely first.
fn answer_names(input: &Path) -> Vec<PathBuf> {
    let mut names: Vec<PathBuf> = answer_words().map(|word| input.with_extension(word)).collect();
    let name = pieces(input.file_name().unwrap_or_default());
    for at in (0..name.len()).rev().filter(|&at| is_among(&INPUT_WORDS, &name[at])) {
        let renamed = |word: String| input.with_file_name(name[..at].concat() + &word + &name[at + 1..].concat());
        names.extend(answer_words().map(renamed));
    }
    names.push(input.with_extension("a"));
    names
}

/// Looks in each folder like `out` that lies beside `inputs`. There the answer may also have the input's own name.
fn answer_in_another_folder(input: &Path, inputs: &Path, names: &[PathBuf]) -> Option<PathBuf> {
    let names = [names, &[input.to_owned(), input.with_extension("txt")]].concat();
    let relative: Vec<&Path> = names.iter().filter_map(|name| name.strip_prefix(inputs).ok()).collect();
    let mut folders = answer_words().map(|word| inputs.with_file_name(word)).filter(|folder| folder.is_dir());
    folders.find_map(|folder| relative.iter().map(|name| folder.join(name)).find(|path| path.is_file()))
}
