//! `judge` on a problem of one's own: generators, references, checkers, folders of tests and source files.

use crate::judge::report;
use crate::{Folder, stderr, stdout};

const OWN: &str = "--generator ./gen --reference ./double";

/// A folder of shell scripts for the problem of doubling a number, and these others.
fn with_scripts(others: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[]);
    let ours = [("gen", "echo $1 $2 >> asked; echo $(($1 % 10 + 10 * $2))"), ("double", "read n; echo $((2 * n))")];
    for (name, script) in ours.iter().chain(others) {
        folder.write(&format!("{name}.sh"), format!("#!/bin/sh\n{script}\n"));
        // A file that this process wrote may still be open in a child that another test is starting, and then can't run.
        let mut install = std::process::Command::new("install");
        assert!(install.arg(folder.path(&format!("{name}.sh"))).arg(folder.path(name)).status().unwrap().success());
    }
    folder
}

#[test]
fn the_generator_is_given_each_seed_and_sizes_that_grow_from_one() {
    let folder = with_scripts(&[]);
    let text = stdout(&folder.run(&format!("judge {OWN} --rounds 5 --seed 7 --max-size 9 -- ./double")).success());
    // The first two calls check that it prints more than one input.
    assert_eq!(folder.read("asked"), "7 1\n8 1\n7 1\n8 3\n9 5\n10 7\n11 9\n");
    assert!(text.contains("5 inputs, up to \"generated, seed 11, size 9\"") && text.contains("5 of 5"), "{text}");
}

#[test]
fn a_failure_is_shrunk_to_the_least_size_and_saved() {
    let folder = with_scripts(&[("wrong", "read n; echo $((2 * n + (n > 39)))")]);
    let failure = &report(&folder, &format!("{OWN} --rounds 2 -- ./wrong"))["failure"];
    assert_eq!(failure["test"], "generated, seed 1, size 100");
    let input = failure["input"].as_str().unwrap();
    let made_by = failure["made_by"].as_str().unwrap();
    assert!(input.starts_with('4') && input.len() == 3 && made_by.ends_with(" 4"), "{failure}");
    assert_eq!(folder.read("gamblor-failures/generated-1.in"), input);
    assert_eq!(report(&folder, "--data gamblor-failures -- ./double")["passed"], 1);
}

#[test]
fn a_tool_that_fails_is_named_and_is_no_verdict() {
    let folder = with_scripts(&[("bad", "echo oops >&2; exit 3"), ("killed", "kill -SEGV $$")]);
    folder.write("crash.py", "print(oops)");
    folder.write("typo.py", "oops(");
    for (tools, said) in [
        ("--generator ./bad --reference ./double", "the generator `./bad` failed on \"generated, seed 0, size 1\""),
        ("--generator ./gen --reference ./killed", "the reference `./killed` failed"),
        ("--generator ./gen --reference ./absent", "cannot start `./absent`, the reference"),
        ("--generator ./gen --checker ./bad", "oops"),
        ("--generator ./gen --checker crash.py", "the checker `crash.py` failed"),
        ("--generator ./gen --checker typo.py", "the checker `typo.py` failed"),
        ("osmos --size small --generator ./gen", "the generator's input \"generated, seed 0, size 1\" is not valid"),
        ("--generator ./gen", "need answers"),
        ("--generator 'gen --reference ./double", "a quote is not closed"),
        ("--data . --tolerance -1", "from 0 up"),
        ("osmos --tolerance 1", "inputs of your own"),
    ] {
        let done = folder.run(&format!("judge {tools} --rounds 1 --keep-going -- ./double")).code(2);
        assert!(stderr(&done).contains(said), "{tools}: {}", stderr(&done));
    }
}

#[test]
fn a_generator_that_repeats_itself_is_refused_or_noted() {
    let folder = with_scripts(&[("constant", "echo 2"), ("square", "read n; echo $((n * n))"), ("sized", "echo $2")]);
    for rounds in [1, 10] {
        let line = format!("judge --generator ./constant --reference ./double --rounds {rounds} -- ./square");
        let done = folder.run(&line).code(2);
        assert!(stderr(&done).contains("printed the same input") && stdout(&done).is_empty(), "{}", stderr(&done));
    }
    let report = report(&folder, "--generator ./sized --reference ./double --rounds 9 --max-size 2 -- ./double");
    assert_eq!(report["notes"][0], "only 2 of the generator's 9 inputs were different");
}

#[test]
fn a_reference_that_is_outgrown_holds_the_sizes_back() {
    let folder = with_scripts(&[("brute", "read n; [ $n -lt 900 ] || sleep 600; echo $((2 * n))")]);
    let report = report(&folder, "--generator ./gen --reference ./brute --rounds 2 -- ./double");
    assert_eq!(report["passed"], 2);
    assert_eq!(report["notes"][0], "the reference was too slow at size 100, so later sizes were at most 50");
}

#[test]
fn a_checker_gets_the_three_files_and_answers_by_its_status() {
    for (status, verdict) in [(0, "accepted"), (1, "wrong answer"), (2, "wrong answer"), (7, "wrong answer")] {
        let folder = with_scripts(&[("check", &format!("echo $(cat \"$@\") >&2; exit {status}"))]);
        folder.write("1.in", "5");
        folder.write("1.ans", " ten");
        let report = report(&folder, "--data . --checker ./check -- echo  x");
        assert_eq!(report["verdict"], verdict);
        assert!(status == 0 || report["failure"]["reason"] == "the checker says: 5x ten", "{report}");
    }
}

#[test]
fn a_command_is_split_as_a_shell_would_but_not_run_by_one() {
    let folder = Folder::with(&[("1.in", "")]);
    let arguments = ["judge", "--data", ".", "--reference", "printf '%s %s' \"$HOME;\" \\*", "--", "echo", "$HOME; *"];
    crate::gamblor(arguments).current_dir(folder.path("")).assert().success();
}

#[test]
fn a_tolerance_forgives_rounding_and_is_suggested() {
    let folder = Folder::with(&[("1.in", ""), ("1.ans", "0.333333")]);
    assert_eq!(report(&folder, "--data . --tolerance 1e-4 -- echo 0.3333")["verdict"], "accepted");
    assert_eq!(report(&folder, "--data . --tolerance 1e-6 -- echo 0.3333")["verdict"], "wrong answer");
    assert!(report(&folder, "--data . -- echo 0.3333")["failure"]["hints"].to_string().contains("--tolerance"));
}

#[test]
fn answers_are_found_in_each_layout_and_a_missing_one_is_made_or_skipped() {
    let folder = with_scripts(&[]);
    let layouts = [
        ("in/a.txt", "out/a.txt"),
        ("in/group/b", "out/group/b"),
        ("in/c.in", "out/c.out"),
        ("in1.txt", "ans1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("main-in-2.IN", "main-in-2.ans"),
        ("input.3", "output.3"),
        ("tests/01", "tests/01.a"),
    ];
    for (number, (input, answer)) in (1..).zip(layouts) {
        for (name, value) in [(input, number), (answer, 2 * number)] {
            std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            folder.write(name, format!("{value}\n"));
        }
    }
    folder.write("lonely.in", "0\n");
    folder.write("input.py", "");
    folder.write("problem.yaml", "title: not a Kattis package");
    let skipping = report(&folder, "--data . -- ./double");
    assert_eq!([&skipping["passed"], &skipping["total"]], [8, 8]);
    assert_eq!(skipping["notes"].to_string(), r#"["skipped ./lonely.in: it has no answer file"]"#);
    assert_eq!(report(&folder, "--data in -- ./double")["passed"], 3);
    assert_eq!(report(&folder, "--data . --reference ./double -- ./double")["passed"], 9);
    let ours = report(&folder, "fibonacci --size small --rounds 0 --keep-going --data lonely.in -- echo 0");
    assert_eq!(ours["tests"].as_array().unwrap().last().unwrap()["verdict"], "accepted");
}

#[test]
fn a_source_file_is_interpreted_or_compiled_with_online_judge_defined() {
    let java = "package a; class Helper {}\npublic class Main {\npublic static void main(String[] a) { if (Boolean.getBoolean(\"ONLINE_JUDGE\")) System.out.print(a[0]); } }";
    let sources = [
        ("python3", "a b.py", "import os, sys; os.environ['ONLINE_JUDGE']; print(sys.argv[1])"),
        ("cc", "a.c", "#include <stdio.h>\nint main(int n, char **a) { puts(a[ONLINE_JUDGE]); }"),
        ("c++", "a.cpp", "#include <cstdio>\nint main(int, char **a) { std::puts(a[ONLINE_JUDGE]); }"),
        ("rustc", "a.b.rs", "#[cfg(ONLINE_JUDGE)] fn main() { print!(\"{}\", std::env::args().nth(1).unwrap()) }"),
        ("javac", "a.java", java),
    ];
    for (tool, name, source) in sources {
        let folder = Folder::with(&[("1.in", ""), ("1.ans", "10"), (name, source)]);
        let done = crate::gamblor(["judge", "--data", ".", "--", name, "10"]).current_dir(folder.path("")).assert();
        // Not every machine has Java. The message for that is then what there is to test.
        if tool != "javac" || !stderr(&done).contains("cannot start `javac`, the compiler for the program") {
            done.success();
        }
        assert_eq!(folder.names(), ["1.ans", "1.in", name]);
    }
    let done = Folder::with(&[("a.c", "int main() { oops }")]).run("judge osmos -- a.c").code(2);
    assert!(stderr(&done).contains("oops") && stderr(&done).ends_with("the program `a.c` does not compile\n"));
}
