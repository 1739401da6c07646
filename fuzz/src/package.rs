//! The descriptions of the judge's problem packages.

use std::fs;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use gamblor_problems::Error;
use gamblor_problems::judge::Judge;
use tempfile::TempDir;

/// The tests of a Kattis package and of a Polygon package.
static PACKAGES: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    for name in ["kattis/data/secret/1.in", "kattis/data/secret/1.ans", "polygon/tests/01", "polygon/tests/01.a"] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "1\n").unwrap();
    }
    folder
});

/// A package is either read or refused. The judge is stopped at its first note, so it runs nothing.
pub fn package(bytes: &[u8]) {
    let (name, descriptions) = match bytes.first() {
        Some(b'<') => ("polygon", &["problem.xml"][..]),
        _ => ("kattis", &["problem.yaml", "data/secret/test_group.yaml"][..]),
    };
    let root = PACKAGES.path().join(name);
    for description in descriptions {
        fs::write(root.join(description), bytes).unwrap();
    }
    let outcome = Judge::new("", [""; 0]).data(root).run(|_| ControlFlow::Break(()));
    assert!(matches!(outcome, Err(Error::Stopped | Error::Invalid(_))), "{outcome:?}");
}
