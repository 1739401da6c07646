//! `judge` on the problem packages of Kattis and Polygon.

use crate::judge::report;
use crate::{Folder, stderr};

/// A Kattis package in the folder `p`, with one secret test from `5` to `Yes 0.5`, and these other files.
fn kattis(description: &str, others: &[(&str, &str)]) -> Folder {
    let test =
        [("p/problem.yaml", description), ("p/data/secret/a/1.in", "5\n"), ("p/data/secret/a/1.ans", "Yes 0.5\n")];
    Folder::with(&[&test, others].concat())
}

/// Whether a program that prints this is accepted.
fn accepts(folder: &Folder, data: &str, output: &str) -> bool {
    folder.write("printed", output);
    report(folder, &format!("--data {data} -- cat printed"))["verdict"] == "accepted"
}

#[test]
fn kattis_compares_as_its_default_validator_does() {
    for (flags, right, wrong) in [
        ("", "YES   0.5", "Yes 0.50"),
        ("case_sensitive", "Yes 0.5", "yes 0.5"),
        ("space_change_sensitive", "yes 0.5\n", "Yes  0.5\n"),
        ("float_tolerance 1e-2", "yes 5.1e-1", "Yes 0.52"),
        ("float_relative_tolerance 0.1", "Yes 0.54", "Yes 0.56"),
        ("float_absolute_tolerance 0.1", "Yes 0.56", "Yes 0.61"),
    ] {
        let folder = kattis(&format!("validator_flags: {flags}"), &[]);
        assert!(accepts(&folder, "p", right) && !accepts(&folder, "p", wrong), "{flags}");
    }
}

#[test]
fn a_test_takes_the_nearest_settings_from_any_folder_of_the_package() {
    let folder = kattis(
        "problem_format_version: 2025-09",
        &[("p/data/invalid_input/1.in", ""), ("p/data/invalid_input/1.ans", "")],
    );
    folder.write("p/data/testdata.yaml", "output_validator_flags: case_sensitive");
    assert!(!accepts(&folder, "p", "YES 0.5"));
    folder.write("p/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]");
    for data in ["p", "p/data", "p/data/secret/a", "p/data/secret/a/1.in", "p/data/secret/../secret"] {
        assert!(accepts(&folder, data, "YES 0.55"), "{data}");
    }
    assert!(!accepts(&folder, "p --tolerance 0.01", "Yes 0.55"));
}

/// Accepts the input times its first argument, plus a constant.
const VALIDATOR: &str = "import sys
wanted = int(open(sys.argv[1]).read()) * int(sys.argv[4]) + PLUS
if int(input()) == wanted: sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write(f'not {wanted}, nor {open(sys.argv[2]).read()}')
sys.exit(43)";

#[test]
fn a_kattis_validator_is_built_and_given_its_files_and_arguments() {
    let legacy = "validation: custom\nvalidator_flags: 2";
    let modern = "problem_format_version: 2025-09\nconstants: {plus: {value: 0}}";
    let plain = VALIDATOR.replace("PLUS", "0");
    let with_constant = VALIDATOR.replace("PLUS", "{{plus}}");
    let script = format!("#!/usr/bin/env python3\n{plain}");
    let packages = [
        kattis(legacy, &[("p/output_validators/check.py", &plain)]),
        kattis(legacy, &[("p/output_validators/v/build", "cp text run"), ("p/output_validators/v/text", &script)]),
        kattis(
            modern,
            &[("p/output_validator/v.py", &with_constant), ("p/data/secret/a/1.yaml", "output_validator_args: [2]")],
        ),
    ];
    for folder in packages {
        assert!(accepts(&folder, "p", "10"));
        let failure = &report(&folder, "--data p -- echo 11")["failure"];
        assert_eq!(failure["reason"], "the validator says: not 10, nor Yes 0.5");
        assert!(
            stderr(&folder.run("judge --data p -- echo ten").code(2)).contains("the validator `p/output_validator")
        );
        assert!(!folder.path("p/output_validators/v/run").exists());
    }
    assert!(accepts(&kattis("validation: default", &[("p/output_validators/check.py", &plain)]), "p", "yes 0.5"));
}

#[test]
fn a_validator_may_have_several_files_and_a_package_its_own_limits() {
    let folder = kattis("validation: custom\nlimits: {time_limit: 0.5, memory: 512}", &[]);
    folder.write("p/output_validators/v/a.c", "int status(void); int main(void) { return status(); }");
    folder.write("p/output_validators/v/b.c", "int status(void) { return 42; }");
    let slow = report(&folder, "--data p -- sleep 5");
    assert_eq!(slow["verdict"], "time limit");
    assert!(slow["notes"][0].as_str().unwrap().ends_with("output_validators/v, within 0.5 s and 512.0 MiB"), "{slow}");
    assert_eq!(report(&folder, "--data p --time-limit 9 -- sleep 0.6")["verdict"], "accepted");
}

/// A Polygon package in the folder `p`, whose checker takes any output that holds the answer.
fn polygon(judging: &str, tests: usize, assets: &str) -> Folder {
    let description = format!(
        "<problem><judging {judging}><testset name='tests'>
            <time-limit>9000</time-limit><memory-limit>268435456</memory-limit><test-count>{tests}</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        </testset></judging><assets><checker><source path='files/check.py'/></checker>{assets}</assets></problem>"
    );
    let checker = "import sys\nsys.exit(open(sys.argv[3]).read() not in open(sys.argv[2]).read())";
    Folder::with(&[
        ("p/problem.xml", &description),
        ("p/files/check.py", checker),
        ("p/tests/01", "5"),
        ("p/tests/01.a", "5"),
    ])
}

#[test]
fn a_polygon_package_is_judged_by_its_checker() {
    let folder = polygon("input-file='' output-file=''", 1, "");
    for data in ["p", "p/tests", "p/tests/01"] {
        assert!(accepts(&folder, data, "456") && !accepts(&folder, data, "6"), "{data}");
    }
}

#[test]
fn a_polygon_package_without_answers_is_answered_by_its_main_solution() {
    let solutions = "<solutions>
        <solution tag='rejected'><source path='wrong.py'/></solution>
        <solution tag='main'><source path='main.py'/></solution>
    </solutions>";
    let folder = polygon("", 2, solutions);
    folder.write("p/tests/02", "7");
    folder.write("p/main.py", "print(int(input()) + 1, end='')");
    assert!(accepts(&folder, "p", "5 8") && !accepts(&folder, "p", "5 7"));
    assert!(accepts(&folder, "p --reference cat", "5 7"));
}

#[test]
fn one_test_of_a_polygon_package_runs_although_others_are_missing() {
    assert!(accepts(&polygon("", 2, ""), "p/tests/01", "5"));
}

#[test]
fn a_polygon_problem_may_use_named_files() {
    let folder = polygon("input-file='a.in' output-file='a.out'", 1, "");
    assert_eq!(report(&folder, "--data p -- cp a.in a.out")["verdict"], "accepted");
    assert!(report(&folder, "--data p -- cat")["failure"]["hints"].to_string().contains("go to the file `a.out`"));
}

#[test]
fn a_package_that_cannot_be_judged_rightly_is_refused() {
    for (folder, data, said) in [
        (kattis("validation: custom interactive", &[]), "p", "the problem is interactive"),
        (kattis("type: [scoring, multi-pass]", &[]), "p/data", "the problem is multi-pass"),
        (kattis("validation: custom", &[]), "p", "holds no validator"),
        (kattis("validator_flags: float_tolerance", &[]), "p", "a number from 0 up after `float_tolerance`"),
        (kattis("validator_flags: loose", &[]), "p", "no argument `loose`"),
        (kattis("limits: {memory: lots}", &[]), "p", "as `memory`, got `lots`"),
        (kattis("name: [", &[]), "p", "p/problem.yaml: "),
        (kattis("", &[("p/include/cpp/a.h", "")]), "p", "can't add a package's code"),
        (kattis("", &[("p/data/secret/test_group.yaml", "args: [a]")]), "p", "arguments or files"),
        (kattis("", &[]), ".", "it holds the package ./p"),
        (polygon("", 2, ""), "p", "p/tests/02, which is missing"),
        (polygon("", 1, "<interactor/>"), "p", "interactive"),
        (polygon("", 1, "<"), "p", "p/problem.xml: "),
        (polygon("output-file='../a'", 1, ""), "p", "the name of a file"),
    ] {
        let done = folder.run(&format!("judge --data {data} -- true")).code(2);
        assert!(stderr(&done).contains(said), "{said}: {}", stderr(&done));
    }
}
