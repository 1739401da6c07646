//! A file that the command writes appears whole or not at all, and never replaces an input.

use crate::{Folder, gamblor, restless_table, stderr, stdout};

#[test]
fn an_output_may_not_name_an_input() {
    let table = "step,A,B\n1,1,2\n";
    let edges = "source,target\nA,B\n";
    let plan = "place,playing\nA,yes\n";
    let folder = Folder::with(&[("t.csv", table), ("e.csv", edges), ("p.csv", plan)]);
    std::fs::hard_link(folder.path("t.csv"), folder.path("link.html")).unwrap();
    for output in ["--regret t.csv", "--regret ./e.csv", "--regret p.csv", "--report link.html"] {
        let done = folder.run(&format!("check t.csv --edges e.csv --plan p.csv --force {output}")).code(2);
        assert!(stderr(&done).contains("also an input"), "{output}");
    }
    assert_eq!(["t.csv", "e.csv", "p.csv"].map(|name| folder.read(name)), [table, edges, plan]);
}

#[test]
fn only_a_report_or_a_plan_is_replaced_without_force() {
    let table = "step,A\n1,1\n";
    let folder = Folder::with(&[("north.csv", table), ("south.csv", table), ("index.html", "<!DOCTYPE html>mine")]);
    for output in ["--regret north.csv", "--report index.html"] {
        let done = folder.run(&format!("plan {output} south.csv")).code(2);
        assert!(stderr(&done).contains("give --force to replace it"), "{}", stderr(&done));
    }
    assert_eq!([folder.read("north.csv"), folder.read("index.html")], [table, "<!DOCTYPE html>mine"]);

    folder.run("plan south.csv --regret north.csv --report index.html --force").success();
    assert_eq!(folder.read("north.csv"), "step,A\n1,0\n");
    folder.run("plan south.csv --regret north.csv").code(2);
    folder.run("plan south.csv --report index.html").success();
    for format in ["json", "csv"] {
        folder.write("saved.html", stdout(&folder.run(&format!("plan south.csv --format {format}"))));
        folder.run("plan south.csv --report saved.html").success();
    }
}

#[test]
fn a_report_holds_no_path_and_no_text_that_was_passed_over() {
    let folder = Folder::with(&[]);
    std::fs::create_dir(folder.path("secret folder")).unwrap();
    let table = "Account secret-1,,\nsecret-2,,\nstep,A,B\n1,1,2\n2,3,1\nPrinted for secret-3,,\n";
    folder.write("secret folder/t.csv", table);
    folder.write("secret folder/e.csv", "source,target,secret-4\nA,B,secret-5\n");
    folder.write("secret folder/p.csv", "place,playing\nA,yes\nB,yes\n");
    let path = |name| folder.path(&format!("secret folder/{name}"));
    let command =
        gamblor(["check"]).arg(path("t.csv")).arg("--edges").arg(path("e.csv")).arg("--plan").arg(path("p.csv"));
    let done = command.arg("--report").arg(folder.path("r.html")).assert().success();
    assert!(["secret-1", "secret-3", "secret-4"].iter().all(|text| stderr(&done).contains(text)), "{}", stderr(&done));

    let page = folder.read("r.html");
    assert!(!page.contains("secret") && !page.contains(folder.path("").to_str().unwrap()));
    assert!(
        page.contains(r#"["t.csv","e.csv","p.csv"]"#) && page.contains("--edges e.csv") && page.contains("passed over")
    );
}

#[test]
fn the_report_of_a_dispatch_replaces_no_input_and_no_other_file() {
    let prices = "time,price [€/kWh]\n2025-01-01 00:00,1\n2025-01-01 01:00,5\n";
    let folder = Folder::with(&[("t.csv", prices), ("index.html", "mine")]);
    std::fs::hard_link(folder.path("t.csv"), folder.path("link.html")).unwrap();
    let site = "t.csv --capacity 1kWh --power 1kW";
    folder.write("saved.json", stdout(&folder.run(&format!("dispatch {site} --format json")).success()));
    for command in ["dispatch", "check --plan saved.json"] {
        folder.run(&format!("{command} {site} --report link.html --force")).code(2);
        folder.run(&format!("{command} {site} --report index.html")).code(2);
        folder.run(&format!("{command} {site} --report r.html")).success();
    }
    assert_eq!([folder.read("t.csv"), folder.read("index.html")], [prices, "mine"]);
    assert!(folder.read("r.html").contains("The dispatch is legal"));
}

#[test]
fn an_unwritable_path_is_refused_before_any_work() {
    let folder = Folder::with(&[("locked.csv", "old")]);
    std::fs::create_dir(folder.path("folder.csv")).unwrap();
    let mut permissions = folder.path("locked.csv").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("locked.csv"), permissions).unwrap();
    for name in ["missing/r.csv", "folder.csv", "locked.csv"] {
        let done = folder.run(&format!("plan absent.csv --regret {name}")).code(2);
        assert!(stderr(&done).contains(&format!("cannot write {name}")), "{}", stderr(&done));
    }
}

#[test]
fn a_failed_plan_leaves_the_old_file() {
    let folder = Folder::with(&[("t.csv", &restless_table(3, 2)), ("r.csv", "old")]);
    folder.run("plan t.csv --complete --length 4 --force --regret r.csv --report r.html").code(1);
    assert_eq!(folder.read("r.csv"), "old");
    assert_eq!(folder.names(), ["r.csv", "t.csv"]);
}

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use crate::{BINARY, Folder, restless_table};

    #[test]
    fn redirected_standard_input_is_an_input() {
        let folder = Folder::with(&[("t.csv", &restless_table(3, 2))]);
        let done = folder.process("plan - --regret t.csv").stdin(File::open(folder.path("t.csv")).unwrap()).output();
        assert_eq!(done.unwrap().status.code(), Some(2));
        assert_eq!(folder.read("t.csv"), restless_table(3, 2));
    }

    #[test]
    fn a_link_is_written_through() {
        let folder = Folder::with(&[("t.csv", &restless_table(3, 2)), ("real.csv", "old")]);
        std::os::unix::fs::symlink("real.csv", folder.path("link.csv")).unwrap();
        folder.run("plan t.csv --complete --force --regret link.csv").success();
        assert!(folder.path("link.csv").is_symlink() && folder.read("real.csv").starts_with("step,P0,P1\n"));
    }

    /// A limit on the size of files fails a write halfway, as a full disk does.
    #[test]
    fn a_full_disk_leaves_the_old_file() {
        let folder = Folder::with(&[("t.csv", &restless_table(2000, 9)), ("r.csv", "old")]);
        let cases = [
            ("--force --regret r.csv", "cannot write r.csv"),
            ("--format csv > out", "cannot write to standard output"),
        ];
        for (output, words) in cases {
            let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" plan t.csv --complete {output}");
            let done = Command::new("sh").args(["-c", &script, BINARY]).current_dir(folder.path("")).output().unwrap();
            assert_eq!(done.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&done.stderr).contains(words), "{done:?}");
        }
        assert_eq!(folder.read("r.csv"), "old");
        assert_eq!(folder.names(), ["out", "r.csv", "t.csv"]);
    }

    #[test]
    fn a_closed_pipe_is_no_error_and_the_files_are_still_written() {
        let folder = Folder::with(&[("t.csv", &restless_table(50, 3))]);
        for format in ["text", "synopsis", "json", "csv"] {
            let (_, closed) = std::io::pipe().unwrap();
            let line = format!("plan t.csv --line --format {format} --regret {format}.csv");
            let done = folder.process(&line).stdout(closed).output().unwrap();
            assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
            assert_eq!(folder.read(&format!("{format}.csv")).lines().count(), 51);
        }
    }

    #[test]
    fn a_signal_in_mid_write_leaves_the_old_file() {
        // Places that only the edges name make a large table from small files.
        let edges: String = (0..3000).map(|place| format!("P{place},P{}\n", place + 1)).collect();
        let files = [("t.csv", &*restless_table(3000, 1)), ("e.csv", &format!("from,to\n{edges}")), ("r.csv", "old")];
        let folder = Folder::with(&files);
        for signal in [Signal::SIGINT, Signal::SIGKILL] {
            let mut process = folder
                .process("plan t.csv --edges e.csv --unknown-places pass --format synopsis --force --regret r.csv");
            let mut child = process.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            // The file is begun as soon as the plan is printed.
            BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
            std::thread::sleep(Duration::from_millis(20));
            kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();

            assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
            assert_eq!(folder.read("r.csv"), "old");
            // Only Linux has temporary files that vanish with a process that is given no warning.
            if signal == Signal::SIGINT || cfg!(target_os = "linux") {
                assert_eq!(folder.names(), ["e.csv", "r.csv", "t.csv"]);
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_is_written_through() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("t.csv", "step,A\n1,1\n")]);
    std::fs::create_dir(folder.path("sub")).unwrap();
    for (link, target) in [("d.csv", "sub/next.csv"), ("sub/next.csv", "new.csv"), ("loop.csv", "loop.csv")] {
        symlink(target, folder.path(link)).unwrap();
    }
    folder.run("plan t.csv --regret d.csv").success();
    assert_eq!(folder.read("sub/new.csv"), "step,A\n1,0\n");
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode();
    assert_eq!(mode("sub/new.csv"), mode("t.csv"));
    folder.run("plan t.csv --regret loop.csv").code(2);
    assert!(["d.csv", "sub/next.csv", "loop.csv"].iter().all(|link| folder.path(link).is_symlink()));
}
