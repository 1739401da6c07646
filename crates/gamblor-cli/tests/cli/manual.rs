//! Every `console` block of the README and of `docs/` is run, and must print what it shows.
//!
//! After a change of wording, `TRYCMD=overwrite cargo test manual` rewrites the blocks.

use std::path::Path;
use std::{env, fs};

use crate::{BINARY, ROOT};

#[test]
fn the_manual_shows_what_the_commands_print() {
    // Some commands write files, so they run beside a copy of the examples. The other tests name their own folders.
    let folder = tempfile::tempdir().unwrap();
    copy(&Path::new(ROOT).join("examples"), &folder.path().join("examples"));
    env::set_current_dir(&folder).unwrap();
    let cases = trycmd::TestCases::new();
    cases
        .register_bin("gamblor", Path::new(BINARY))
        .case(format!("{ROOT}/README*.md"))
        .case(format!("{ROOT}/docs/*.md"));
    drop(cases);
    env::set_current_dir(ROOT).unwrap();
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}
