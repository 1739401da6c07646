//! Someone else's tests: which files are inputs, and where their answers are.
//!
//! An input has the word `in` or `input` in its name or as one of its folders. Its answer has the same path, with a word
//! such as `out` in that word's place: `1.in` and `1.ans`, `in1.txt` and `ans1.txt`, `in/1.txt` and `out/1.txt`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;

const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] = ["ans", "out", "answer", "output", "answers", "outputs", "expected"];
/// The endings of a test, besides a number. Others, as in `input.py`, mark something else.
const ENDINGS: [&str; 5] = ["in", "input", "txt", "dat", ""];

pub(super) struct Pair {
    pub(super) input: PathBuf,
    pub(super) answer: Option<PathBuf>,
}

/// The inputs in a folder and below it, shortest first.
pub(super) fn pairs(folder: &Path) -> Result<Vec<Pair>, Error> {
    let mut inputs = Vec::new();
    // Hidden files are not tests: an archive from macOS has a `._1.in` beside each `1.in`.
    let visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(visible) {
        let entry = entry.map_err(unreadable)?;
        if entry.file_type().is_file() && is_input(entry.path(), entry.depth()) {
            inputs.push((entry.metadata().map_err(unreadable)?.len(), entry.depth(), entry.into_path()));
        }
    }
    if inputs.is_empty() {
        let folder = folder.display();
        return Err(Error::Invalid(format!("there are no .in files in {folder}, nor any like in1.txt or in/1.txt")));
    }
    inputs.sort_by(|a, b| (a.0, &a.2).cmp(&(b.0, &b.2)));
    Ok(inputs.into_iter().map(|(_, depth, input)| Pair { answer: answer(&input, depth), input }).collect())
}

fn is_among(words: &[&str], word: impl AsRef<OsStr>) -> bool {
    words.iter().any(|known| word.as_ref().eq_ignore_ascii_case(known))
}

/// A name as its runs of letters, and what lies between them.
fn pieces(name: &OsStr) -> Vec<String> {
    let characters: Vec<char> = name.to_string_lossy().chars().collect();
    characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()).map(String::from_iter).collect()
}

/// The nearest folder with a name like `in`, no higher than the one that was given.
fn input_folder(path: &Path, depth: usize) -> Option<&Path> {
    path.ancestors().skip(1).take(depth).find(|folder| is_among(&INPUT_WORDS, folder.file_name().unwrap_or_default()))
}

fn is_input(path: &Path, depth: usize) -> bool {
    let (name, ending) = (pieces(path.file_name().unwrap_or_default()), path.extension().unwrap_or_default());
    let has = |words: &[&str]| name.iter().any(|piece| is_among(words, piece));
    let plain = is_among(&ENDINGS, ending) || ending.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    let marked = has(&INPUT_WORDS) || input_folder(path, depth).is_some();
    is_among(&["in"], ending) || (plain && marked && !has(&ANSWER_WORDS))
}

fn answer(input: &Path, depth: usize) -> Option<PathBuf> {
    let spellings = |word: &str| [word.to_owned(), word.to_uppercase(), word[..1].to_uppercase() + &word[1..]];
    let words: Vec<String> = ANSWER_WORDS.into_iter().flat_map(spellings).collect();
    let name = pieces(input.file_name()?);
    let marks = (0..name.len()).rev().filter(|&at| is_among(&INPUT_WORDS, &name[at]));
    let renamed = |at: usize, word: &str| name[..at].concat() + word + &name[at + 1..].concat();
    let mut names: Vec<PathBuf> = words.iter().map(|word| input.with_extension(word)).collect();
    names.extend(marks.flat_map(|at| words.iter().map(move |word| input.with_file_name(renamed(at, word)))));
    if let Some(beside) = names.iter().find(|path| path.is_file()) {
        return Some(beside.clone());
    }
    names.extend([input.to_owned(), input.with_extension("txt")]);
    let inputs = input_folder(input, depth)?;
    let folders = words.iter().map(|word| inputs.with_file_name(word)).filter(|folder| folder.is_dir());
    let within =
        |folder: PathBuf| names.iter().filter_map(move |name| Some(folder.join(name.strip_prefix(inputs).ok()?)));
    folders.flat_map(within).find(|path| path.is_file())
}

fn unreadable(error: walkdir::Error) -> Error {
    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
    Error::cannot(format!("read {}", error.path().unwrap_or(Path::new("the tests")).display()))(cause)
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    std::fs::read(path).map_err(Error::cannot(format!("read {}", path.display())))
}
