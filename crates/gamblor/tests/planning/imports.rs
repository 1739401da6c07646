//! No top-level module of a crate imports, however indirectly, one that imports it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The code of a file or a folder, without comments and unit tests. A `super` that is the crate is spelt as such.
fn code(path: &Path, depth: usize) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path(), depth + 1)).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    code.join("\n").replace(&"super::".repeat(depth - usize::from(path.ends_with("mod.rs"))), "crate::")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The names that follow `crate::`: one, or all that are in its braces.
fn imported(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|rest| {
        words(rest.split(';').next().unwrap()).take(if rest.starts_with('{') { usize::MAX } else { 1 })
    })
}

fn imports(source: &Path) -> Imports {
    let paths = fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path());
    let mut modules: BTreeMap<_, _> =
        paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), code(&path, 1))).collect();
    let root = modules.remove("lib").unwrap();
    // A name that the root passes on stands for the module that it comes from.
    let mut homes: BTreeMap<&str, &str> = modules.keys().map(|name| (&**name, &**name)).collect();
    for statement in root.split(';') {
        let mut names = words(statement).skip_while(|word| *word != "use").skip(1);
        if let Some(home) = names.next().filter(|home| modules.contains_key(*home)) {
            homes.extend(names.map(|name| (name, home)));
        }
    }
    let of = |module: &str, code| {
        let homes = imported(code).filter_map(|name| homes.get(name));
        homes.filter(|home| **home != module).map(ToString::to_string).collect()
    };
    modules.iter().map(|(module, code)| (module.clone(), of(module, code))).collect()
}

/// What is left once every module that is on no circle, nor between two, has been taken away.
fn circles(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.retain(|used| before.contains_key(used));
            !used.is_empty() && before.values().any(|used| used.contains(module))
        });
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_import_goes_round_in_a_circle() {
    // Each crate, and an import that it has through its root. With the opposite one added, a circle must be found.
    let crates =
        [("gamblor", "planner", "plan"), ("gamblor-cli", "commands", "failure"), ("gamblor-problems", "judge", "size")];
    for (name, upper, lower) in crates {
        let mut imports = imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"));
        assert_eq!(circles(imports.clone()), Imports::new(), "in {name}");
        imports.get_mut(lower).unwrap().insert(upper.to_owned());
        assert!(circles(imports).contains_key(lower), "in {name}");
    }
}
