//! A package from Polygon, where the problems of Codeforces are prepared. Its `problem.xml` lists all that it holds.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use roxmltree::{Document, Node};

use super::contents::{FileTest, TestData, read_text, refusal};
use super::package_checker::PackageChecker;
use crate::Error;
use crate::error::quoted;
use crate::judge::checker::Protocol;
use crate::judge::compare::Comparison;
use crate::judge::scratch::NamedFiles;
use crate::judge::source::Language;

const DESCRIPTION: &str = "problem.xml";
const MOST_TESTS: u64 = 100_000;
/// A standard package holds only the inputs that were typed, and a script that makes the rest.
const GET_THE_TESTS: &str = "download the full package, or run its doall script";

pub(super) fn is_package(folder: &Path) -> bool {
    folder.join(DESCRIPTION).is_file()
}

/// Reads the package at `root`, and takes the tests that lie in its folder `part`.
pub(super) fn read(root: &Path, part: &Path) -> Result<TestData, Error> {
    let path = root.join(DESCRIPTION);
    let text = read_text(&path)?;
    let document = Document::parse(&text).map_err(|error| refusal(&path, error))?;
    package(document.root_element(), root, part).map_err(|cause| refusal(&path, cause))
}

fn package(problem: Node, root: &Path, part: &Path) -> Result<TestData, String> {
    let judging = child(problem, "judging")?;
    let assets = child(problem, "assets").ok();
    let asset = |name| child(assets?, name).ok();
    if asset("interactor").is_some() || judging.attribute("run-count").is_some_and(|runs| runs != "1") {
        return Err("the problem is interactive or runs a program twice, and the judge can't do that".to_owned());
    }
    let main_set = child(judging, "testset")?;
    let mut data = TestData {
        format: Some("Polygon"),
        is_scored: judging.descendants().any(|node| node.has_attribute("points")),
        files: NamedFiles { input: named_file(judging, "input-file")?, output: named_file(judging, "output-file")? },
        time_limit: Some(Duration::from_millis(positive(main_set, "time-limit")?)),
        memory_limit: Some(positive(main_set, "memory-limit")?),
        ..TestData::default()
    };
    for set in judging.children().filter(|node| node.has_tag_name("testset")) {
        data.tests.extend(tests(set, root, part)?);
    }
    if data.tests.is_empty() {
        return Err(format!("it lists no tests in {}", root.join(part).display()));
    }
    if let Some(checker) = asset("checker") {
        let source = child(checker, "source")?.attribute("path").ok_or("the checker's <source> has no path")?;
        let path = root.join(source);
        data.checkers.push(PackageChecker { path, protocol: Protocol::Testlib, constants: Vec::new() });
    }
    if data.tests.iter().any(|test| test.answer.is_none()) {
        data.reference = asset("solutions").and_then(|solutions| main_solution(solutions, root));
    }
    Ok(data)
}

/// The solution from which Polygon makes the answer files, if the judge can build it.
fn main_solution(solutions: Node, root: &Path) -> Option<PathBuf> {
    let main = solutions.children().find(|solution| solution.attribute("tag") == Some("main"))?;
    let source = root.join(child(main, "source").ok()?.attribute("path")?);
    (source.is_file() && Language::of(&source).is_some()).then_some(source)
}

fn tests(set: Node, root: &Path, part: &Path) -> Result<Vec<FileTest>, String> {
    let inputs = text(set, "input-path-pattern")?;
    let answers = text(set, "answer-path-pattern")?;
    let count = number(set, "test-count")?;
    if count > MOST_TESTS {
        return Err(format!("it lists {count} tests, and the limit is {MOST_TESTS}"));
    }
    let mut tests = Vec::new();
    for number in 1..=count {
        let name = numbered(inputs, number)?;
        if !name.starts_with(part) {
            continue;
        }
        let input = root.join(name);
        if !input.is_file() {
            return Err(format!("it lists the test {}, which is missing; {GET_THE_TESTS}", input.display()));
        }
        let answer = Some(root.join(numbered(answers, number)?)).filter(|answer| answer.is_file());
        tests.push(FileTest { input, answer, comparison: Comparison::default() });
    }
    Ok(tests)
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: u64) -> Result<PathBuf, String> {
    let fill = || {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
        Some(PathBuf::from(format!("{before}{number:0width$}{after}")))
    };
    fill().ok_or_else(|| format!("expected a pattern such as `tests/%02d`, got {}", quoted(pattern)))
}

/// The file that takes the place of a standard stream, if there is one.
fn named_file(judging: Node, attribute: &str) -> Result<Option<String>, String> {
    let name = judging.attribute(attribute).unwrap_or_default();
    match Vec::from_iter(Path::new(name).components())[..] {
        [] => Ok(None),
        _ if name == "stdin" || name == "stdout" => Ok(None),
        [Component::Normal(_)] => Ok(Some(name.to_owned())),
        _ => Err(format!("expected the name of a file as {attribute}, got {}", quoted(name))),
    }
}

fn child<'a, 'text>(parent: Node<'a, 'text>, name: &str) -> Result<Node<'a, 'text>, String> {
    let child = parent.children().find(|node| node.has_tag_name(name));
    child.ok_or_else(|| format!("<{}> has no <{name}>", parent.tag_name().name()))
}

fn text<'a>(parent: Node<'a, '_>, name: &str) -> Result<&'a str, String> {
    Ok(child(parent, name)?.text().unwrap_or_default().trim())
}

fn number(parent: Node, name: &str) -> Result<u64, String> {
    let text = text(parent, name)?;
    text.parse().map_err(|_| format!("expected a whole number in <{name}>, got {}", quoted(text)))
}

fn positive(parent: Node, name: &str) -> Result<u64, String> {
    Some(number(parent, name)?).filter(|&number| number > 0).ok_or_else(|| format!("<{name}> must be above 0"))
}
