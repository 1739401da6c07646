//! A package in the Kattis format, which ICPC contests and DOMjudge use too.
//!
//! This follows the versions `legacy` and `2025-09` of <https://www.kattis.com/problem-package-format/>, and the drafts
//! between them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use yaml_rust2::{Yaml, YamlLoader};

use super::contents::{FileTest, TestData, files_below, read_text, refusal};
use super::package_checker::PackageChecker;
use crate::Error;
use crate::error::quoted;
use crate::judge::checker::Protocol;
use crate::judge::compare::Comparison;

const DESCRIPTION: &str = "problem.yaml";

/// The kinds of problem in which a program does more than read an input once and print an answer.
const OTHER_KINDS: [&str; 3] = ["interactive", "multi-pass", "submit-answer"];
/// The folders of `data/` that test solutions. The others test the package's validators.
const TEST_FOLDERS: [&str; 2] = ["data/sample", "data/secret"];
/// The names, new and old, of the file with the settings of a folder of tests.
const GROUP_SETTINGS: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// Other formats have a `problem.yaml` too, but keep their tests elsewhere.
pub(super) fn is_package(folder: &Path) -> bool {
    folder.join(DESCRIPTION).is_file() && folder.join("data").is_dir()
}

/// Reads the package at `root`, and takes the tests that lie in its folder `part`.
pub(super) fn read(root: &Path, part: &Path) -> Result<TestData, Error> {
    let problem = Settings::read(root.join(DESCRIPTION))?;
    let kinds = [problem.words("type")?, problem.words("validation")?].map(Option::unwrap_or_default).concat();
    let is_of_kind = |kind: &str| kinds.iter().any(|word| word == kind);
    if let Some(kind) = OTHER_KINDS.into_iter().find(|kind| is_of_kind(kind)) {
        return Err(problem.refusal(format!("the problem is {kind}, and the judge can't run that kind")));
    }
    if root.join("include").is_dir() {
        return Err(refusal(&root.join("include"), "the judge can't add a package's code to a program"));
    }
    let checkers = validators(root, &problem, is_of_kind("custom"))?;
    let arguments = problem.words("validator_flags")?.unwrap_or_default();
    let package = Package { root, has_validator: !checkers.is_empty(), arguments };
    Ok(TestData {
        comparison: package.comparison(Vec::new()).map_err(|cause| problem.refusal(cause))?,
        tests: package.tests(part)?,
        format: Some("Kattis"),
        is_scored: is_of_kind("scoring"),
        checkers,
        time_limit: problem.limit("time_limit")?.map(Duration::from_secs_f64),
        memory_limit: problem.limit("memory")?.map(|mebibytes| (mebibytes * f64::from(1 << 20)) as u64),
        ..TestData::default()
    })
}

/// A legacy package uses its validators only if it says `validation: custom`. A newer one uses any that it has.
fn validators(root: &Path, problem: &Settings, is_custom: bool) -> Result<Vec<PackageChecker>, Error> {
    let version = problem.words("problem_format_version")?.unwrap_or_default();
    if version.iter().all(|version| version.starts_with("legacy")) && !is_custom {
        return Ok(Vec::new());
    }
    let mut paths = Vec::from_iter(Some(root.join("output_validator")).filter(|folder| folder.is_dir()));
    if paths.is_empty() {
        let entries = fs::read_dir(root.join("output_validators")).into_iter().flatten().flatten();
        let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        paths.extend(visible.map(|entry| entry.path()));
        paths.sort();
    }
    if paths.is_empty() && is_custom {
        return Err(problem.refusal("it says `validation: custom`, but output_validators/ holds no validator"));
    }
    let validator = |path| PackageChecker { path, protocol: Protocol::Kattis, constants: problem.constants() };
    Ok(paths.into_iter().map(validator).collect())
}

struct Package<'a> {
    root: &'a Path,
    has_validator: bool,
    /// The validator's arguments for every test.
    arguments: Vec<String>,
}

impl Package<'_> {
    fn tests(&self, part: &Path) -> Result<Vec<FileTest>, Error> {
        let mut tests = Vec::new();
        let folders = TEST_FOLDERS.map(|folder| self.root.join(folder));
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            for path in files_below(folder)?.into_iter().map(walkdir::DirEntry::into_path) {
                if path.extension().is_some_and(|ending| ending == "in") && path.starts_with(self.root.join(part)) {
                    tests.push(self.test(path)?);
                }
            }
        }
        if tests.is_empty() {
            return Err(refusal(&self.root.join(part), "it holds no .in files of data/sample or data/secret"));
        }
        Ok(tests)
    }

    fn test(&self, input: PathBuf) -> Result<FileTest, Error> {
        let settings = self.settings_of(&input)?;
        let inherited = |keys: &[&str]| {
            let values = settings.iter().flat_map(|settings| keys.iter().map(|key| settings.words(key)));
            values.filter_map(Result::transpose).next().unwrap_or(Ok(Vec::new()))
        };
        if !inherited(&["args"])?.is_empty() || input.with_extension("files").exists() {
            return Err(refusal(&input, "the test gives the program arguments or files, and the judge can't do that"));
        }
        let arguments = inherited(&["output_validator_args", "output_validator_flags"])?;
        let comparison = self.comparison(arguments).map_err(|cause| refusal(&input, cause))?;
        let answer = Some(input.with_extension("ans")).filter(|answer| answer.is_file());
        Ok(FileTest { input, answer, comparison })
    }

    /// The settings of a test itself, and then those of each folder above it.
    fn settings_of(&self, input: &Path) -> Result<Vec<Settings>, Error> {
        let folders = input.ancestors().skip(1).take_while(|folder| *folder != self.root);
        let of_groups = folders.flat_map(|folder| GROUP_SETTINGS.map(|name| folder.join(name)));
        let paths = [input.with_extension("yaml")].into_iter().chain(of_groups);
        paths.filter(|path| path.is_file()).map(Settings::read).collect()
    }

    fn comparison(&self, arguments_of_test: Vec<String>) -> Result<Comparison, String> {
        let validator_arguments = [self.arguments.clone(), arguments_of_test].concat();
        if self.has_validator {
            return Ok(Comparison { validator_arguments, ..Comparison::default() });
        }
        default_validator(&validator_arguments)
    }
}

/// The comparison that the format's default validator makes, given its arguments.
fn default_validator(arguments: &[String]) -> Result<Comparison, String> {
    let mut comparison = Comparison { ignores_case: true, ..Comparison::default() };
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        let mut tolerance = || {
            let number = arguments.next().and_then(|text| text.parse::<f64>().ok());
            let tolerance = number.filter(|number| number.is_finite() && *number >= 0.0);
            tolerance.ok_or_else(|| format!("expected a number from 0 up after `{argument}`"))
        };
        match argument.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.heeds_spaces = true,
            "float_absolute_tolerance" => comparison.absolute_tolerance = Some(tolerance()?),
            "float_relative_tolerance" => comparison.relative_tolerance = Some(tolerance()?),
            "float_tolerance" => {
                comparison.absolute_tolerance = Some(tolerance()?);
                comparison.relative_tolerance = comparison.absolute_tolerance;
            }
            _ => return Err(format!("the default validator has no argument {}", quoted(argument))),
        }
    }
    Ok(comparison)
}

/// One of a package's YAML files.
struct Settings {
    path: PathBuf,
    yaml: Yaml,
}

impl Settings {
    fn read(path: PathBuf) -> Result<Self, Error> {
        let documents = YamlLoader::load_from_str(&read_text(&path)?).map_err(|error| refusal(&path, error))?;
        match documents.into_iter().next().unwrap_or(Yaml::Null) {
            yaml @ (Yaml::Hash(_) | Yaml::Null) => Ok(Self { path, yaml }),
            _ => Err(refusal(&path, "expected lines such as `key: value`")),
        }
    }

    fn refusal(&self, cause: impl std::fmt::Display) -> Error {
        refusal(&self.path, cause)
    }

    /// A value that is a list of words, or one text of words. `None` if the key is not there.
    fn words(&self, key: &str) -> Result<Option<Vec<String>>, Error> {
        let words = match &self.yaml[key] {
            Yaml::BadValue | Yaml::Null => return Ok(None),
            Yaml::Array(items) => items.iter().map(scalar).collect(),
            value => scalar(value).map(|text| text.split_whitespace().map(str::to_owned).collect()),
        };
        words.map(Some).ok_or_else(|| self.refusal(format!("expected a text or a list of texts as `{key}`")))
    }

    fn limit(&self, key: &str) -> Result<Option<f64>, Error> {
        let Some(text) = scalar(&self.yaml["limits"][key]) else { return Ok(None) };
        let limit = text.parse().ok().filter(|limit| (1e-3..=1e9).contains(limit));
        limit
            .map(Some)
            .ok_or_else(|| self.refusal(format!("expected a number above 0 as `{key}`, got {}", quoted(&text))))
    }

    /// Each way to write a constant, such as `{{name}}` or `{{name.tex}}`, with the text that it stands for.
    fn constants(&self) -> Vec<(String, String)> {
        let mut constants = Vec::new();
        for (name, value) in entries(&self.yaml["constants"]) {
            let plain = scalar(value).or_else(|| scalar(&value["value"]));
            let mut spellings = vec![(name.clone(), plain.clone()), (format!("{name}.value"), plain)];
            spellings.extend(entries(value).map(|(variant, value)| (format!("{name}.{variant}"), scalar(value))));
            let braced = |(name, value): (String, Option<String>)| Some((["{{", &name, "}}"].concat(), value?));
            constants.extend(spellings.into_iter().filter_map(braced));
        }
        constants
    }
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

fn entries(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((scalar(key)?, value)))
}
