//! `judge`, on real processes. The known mistakes of every problem are tried in the catalogue's own tests.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use crate::{BINARY, Folder, gamblor, stderr, stdout};

/// A folder with one test, `5` to `10`, and this shell script as `program`.
fn with_script(script: &str) -> Folder {
    Folder::with(&[("five.in", "5\n"), ("five.ans", "10\n"), ("program", script)])
}

pub(crate) fn report(folder: &Folder, arguments: &str) -> Value {
    let done = folder.run(&format!("judge --format json {arguments}"));
    let report: Value = serde_json::from_str(&stdout(&done)).unwrap_or_else(|_| panic!("{}", stderr(&done)));
    done.code(i32::from(report["verdict"] != "accepted"));
    report
}

/// Whether the process whose id is in this file is still running. A zombie has stopped, though it is still listed.
fn is_running(folder: &Folder, file: &str) -> bool {
    let listing = Command::new("ps").args(["-o", "stat=", "-p", folder.read(file).trim()]).output().unwrap();
    String::from_utf8_lossy(&listing.stdout).trim_start().starts_with(|state| state != 'Z')
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(20), "{what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn each_way_to_end_has_its_verdict() {
    for (script, limit, verdict, reason) in [
        ("read n; printf ' %s \\r\\n\\n' $((2 * n))", "", "accepted", ""),
        ("printf 1; printf 0 > /dev/stdout", "", "accepted", ""),
        ("echo 11", "", "wrong answer", "expected `10`, got `11`"),
        ("echo 10; echo oops >&2; exit 3", "", "run-time error", "status 3"),
        ("kill -SEGV $$", "", "run-time error", "SIGSEGV"),
        ("while :; do :; done", "--time-limit 0.2", "time limit", "more than 0.2 s"),
        ("yes", "", "output limit", "64 MiB"),
        ("yes >&2", "", "output limit", "64 MiB"),
        ("exec python3 -c \"b'x' * 10**8; print(10)\"", "--memory-limit 50MiB", "memory limit", "50.0 MiB"),
        (
            "python3 -c \"import time; b = b'x' * 10**8; time.sleep(60)\" & wait",
            "--memory-limit 50M",
            "memory limit",
            "",
        ),
    ] {
        let report = report(&with_script(script), &format!("--data . {limit} -- sh program"));
        assert_eq!(report["verdict"], verdict, "{script}");
        assert!(report["failure"]["reason"].as_str().unwrap_or("").contains(reason), "{report}");
    }
}

#[test]
fn the_end_of_standard_error_is_shown_but_not_obeyed() {
    let folder = with_script("seq 9999 >&2; printf '\\033[2Jlast words' >&2; exit 1");
    let text = stdout(&folder.run("judge --data . -- sh program").code(1));
    assert!(text.contains("    9999\n    \\u{1b}[2Jlast words\n") && !text.contains("9000"), "{text}");
}

#[test]
fn a_program_that_never_reads_a_long_input_is_still_judged() {
    let folder = with_script("echo 10");
    folder.write("five.in", "5 ".repeat(1 << 20));
    assert_eq!(report(&folder, "--data . -- sh program")["verdict"], "accepted");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let folder = with_script("ulimit -s");
    folder.write("five.ans", "32768");
    assert_eq!(report(&folder, "--data . --memory-limit 32MiB -- sh program")["verdict"], "accepted");
}

#[test]
fn children_are_stopped_whether_the_program_ends_or_is_stopped() {
    for (ending, limit, verdict) in [("echo 10", "10", "accepted"), ("wait", "1", "time limit")] {
        let folder = with_script(&format!("sleep 600 & echo $! > child; {ending}"));
        assert_eq!(report(&folder, &format!("--data . --here --time-limit {limit} -- sh program"))["verdict"], verdict);
        eventually("the child runs on", || !is_running(&folder, "child"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_starts_a_session_of_its_own_is_stopped_too() {
    let folder =
        with_script("setsid sh -c 'echo $$ > child; exec sleep 600' & until [ -s child ]; do :; done; echo 10");
    assert_eq!(report(&folder, "--data . --here -- sh program")["verdict"], "accepted");
    assert!(!is_running(&folder, "child"));
}

/// Starts the judge with these signals ignored, and waits until its program has made the file `child`.
fn started(folder: &Folder, ignored: &str, limit: &str) -> Child {
    let start = format!(
        "import os, resource, signal, sys
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
for name in 'INT', 'QUIT', 'HUP', 'CHLD':
    signal.signal(getattr(signal, 'SIG' + name), signal.SIG_IGN if name in '{ignored}' else signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])"
    );
    let mut python = Command::new("python3");
    python.args(["-c", &start, BINARY, "judge", "--data", ".", "--here", "--time-limit", limit, "--", "sh", "program"]);
    let judge = python.current_dir(folder.path("")).stdout(Stdio::null()).spawn().unwrap();
    eventually("the program never started", || folder.path("child").exists());
    judge
}

fn send(judge: &Child, signal: Signal) {
    kill(Pid::from_raw(judge.id() as i32), signal).unwrap();
}

/// Answers once the file `go` is there.
const WAITS: &str = "touch child; until [ -e go ]; do sleep 0.01; done; echo 10";

#[test]
fn a_signal_ends_the_judge_as_itself_and_stops_the_program_and_its_children() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGQUIT, Signal::SIGHUP] {
        let folder = with_script("echo $$ > parent; sleep 600 & echo $! > id; mv id child; wait");
        let mut judge = started(&folder, "", "600");
        send(&judge, signal);
        assert_eq!(judge.wait().unwrap().signal(), Some(signal as i32));
        eventually("they run on", || !is_running(&folder, "parent") && !is_running(&folder, "child"));
    }
}

#[test]
fn signals_that_were_ignored_stay_so_and_do_no_harm() {
    let folder = with_script(WAITS);
    let mut judge = started(&folder, "INT QUIT HUP CHLD", "600");
    [Signal::SIGINT, Signal::SIGQUIT, Signal::SIGHUP].into_iter().for_each(|signal| send(&judge, signal));
    folder.write("go", "");
    assert!(judge.wait().unwrap().success());
}

#[test]
fn time_spent_suspended_is_not_the_programs() {
    let folder = with_script(WAITS);
    let mut judge = started(&folder, "", "2");
    send(&judge, Signal::SIGSTOP);
    folder.write("go", "");
    std::thread::sleep(Duration::from_millis(2100));
    send(&judge, Signal::SIGCONT);
    assert!(judge.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn pages_that_forked_children_share_are_counted_once() {
    let forks = "import os, time\nheld = b'x' * 60_000_000\nfirst = all([os.fork(), os.fork()])\ntime.sleep(0.4)";
    let folder = with_script(&format!("{forks}\nif first: print(10)"));
    let report = report(&folder, "--data . --memory-limit 150M -- python3 program");
    assert!(report["verdict"] == "accepted" && report["tests"][0]["memory"].as_u64() > Some(60_000_000), "{report}");
}

#[test]
fn arguments_reach_the_program_untouched_by_a_shell() {
    let folder = with_script("");
    folder.write("five.ans", "$HOME; *");
    assert_eq!(report(&folder, "--data . -- echo $HOME; *")["verdict"], "accepted");
}

#[test]
fn what_cannot_be_judged_is_status_2() {
    let folder = Folder::with(&[("lonely.in", "1"), ("notes.rb", "")]);
    std::fs::create_dir(folder.path("empty")).unwrap();
    for (line, said) in [
        ("judge osmos -- ./missing", "cannot start `./missing`"),
        ("judge osmos -- notes.rb", "name its interpreter"),
        ("judge osmos", "<COMMAND>"),
        ("judge -- true", "<PROBLEM>"),
        ("judge --data . -- true", "skipped ./lonely.in: it has no answer file"),
        ("judge --data empty -- true", "no .in files"),
        ("judge --data nowhere -- true", "cannot read nowhere"),
        ("judge osmos --time-limit 0 -- true", "above 0"),
        ("judge osmos --memory-limit 256 -- true", "with its unit"),
    ] {
        let done = folder.run(line).code(2);
        assert!(stderr(&done).contains(said), "{line}: {}", stderr(&done));
    }
}

#[test]
fn a_failure_is_saved_as_a_test_and_replaces_nothing() {
    let folder = Folder::with(&[("fibonacci-1.in", "7\n"), ("fibonacci-1.ans", "13\n")]);
    for _ in 0..2 {
        let failure = &report(&folder, "fibonacci --save . -- echo 55")["failure"];
        assert_eq!(failure["saved"], "./fibonacci-2.in");
    }
    let saved = ["fibonacci-1.in", "fibonacci-2.in", "fibonacci-2.ans"].map(|name| folder.read(name));
    assert_eq!(saved, ["7\n", "0\n", "0\n"]);
    let again = report(&folder, "--data . --keep-going -- echo 13");
    assert_eq!([&again["passed"], &again["total"]], [1, 2]);
}

#[test]
fn a_folder_that_cannot_be_written_does_not_change_the_verdict() {
    let done = Folder::with(&[("taken", "")]).run("judge fibonacci --save taken -- echo 55").code(1);
    assert!(stdout(&done).contains("not saved: cannot make the folder taken"));
}

#[test]
fn another_best_plan_than_the_files_is_accepted() {
    let answer = "winnings = 2, n = 0, m = 2, k = 0, path = [1,2]";
    let folder = Folder::with(&[("tie.in", "wins1 = [1, 1]\nwins2 = [1, 1]"), ("tie.out", answer)]);
    let arguments =
        ["judge", "gamblor", "--size", "small", "--rounds", "2", "--data", ".", "--", BINARY, "solve", "gamblor"];
    gamblor(arguments).current_dir(folder.path("")).assert().success();
}

#[test]
fn each_run_has_an_empty_folder_of_its_own() {
    let folder = with_script("[ -z \"$(ls -A)\" ] && echo 10; echo spoilt > five.ans");
    folder.write("six.in", "6\n");
    folder.write("six.ans", "10\n");
    assert_eq!(report(&folder, "--data . -- sh program")["passed"], 2);
    assert_eq!(folder.read("five.ans"), "10\n");
}

#[test]
fn code_in_the_current_folder_is_found_from_the_scratch_folder() {
    let folder = with_script("IFS=:; cat $1");
    folder.write("one", "1");
    folder.write("zero", "0");
    folder.write("answer.py", "print(10)");
    for command in ["sh program one:zero", "python3 -B -m answer"] {
        assert_eq!(report(&folder, &format!("--data . -- {command}"))["verdict"], "accepted", "{command}");
    }
}

/// The hints for a script that fails.
fn hints(folder: &Folder, arguments: &str) -> String {
    report(folder, arguments)["failure"]["hints"].to_string()
}

#[test]
fn a_program_that_uses_files_is_told_where_it_runs() {
    let writes = with_script("echo 10 > output.txt");
    assert!(hints(&writes, "--data . -- sh program").contains("wrote the file `output.txt`"));
    let reads = with_script("cat five.ans");
    assert!(hints(&reads, "--data . -- sh program").contains("add --here"));
    assert_eq!(report(&reads, "--data . --here -- sh program")["verdict"], "accepted");
}

#[test]
fn a_float_in_python_is_blamed_only_if_an_integer_would_pass() {
    for (source, hint) in [
        ("n = int(input())\nprint(int(n * n % (1e9+7)))", "`10**9` for `1e9` on line 2"),
        ("n = int(input())\nhalf = 1 / 2\nprint(int(2 * n * n / 2) % (10**9+7))", "with `//` for `/` on line 3. "),
        ("print(float(input()) * 0)", "A float stands where an integer should"),
        ("print(int(1e9 / 3))", "[]"),
    ] {
        let folder = Folder::with(&[("1.in", "999999999"), ("1.ans", "64"), ("a.py", source)]);
        let hints = hints(&folder, "--data . -- a.py");
        assert!(hints.contains(hint), "{source}: {hints}");
    }
}

#[test]
fn a_recursion_that_runs_out_of_memory_is_told_to_become_a_loop() {
    let folder = with_script("");
    folder.write("a.py", "import sys\nsys.setrecursionlimit(10**9)\ndef f(n): return n and f(n - 1) + 1\nf(10**8)");
    assert!(hints(&folder, "--data . --memory-limit 40M -- a.py").contains("each call holds memory until it returns"));
}
