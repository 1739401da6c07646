//! Colour and progress appear on a terminal, and nowhere else.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::pty::openpty;

use crate::{Folder, restless_table, stdout};

/// What a terminal receives from a command whose standard input is `feed`'s to fill.
fn screen(mut command: Command, feed: impl FnOnce(&mut dyn Write)) -> String {
    let terminal = openpty(None, None).unwrap();
    command.env("TERM", "xterm").env_remove("CLICOLOR").stdin(Stdio::piped());
    let mut child = command.stdout(terminal.slave.try_clone().unwrap()).stderr(terminal.slave).spawn().unwrap();
    drop(command);
    feed(&mut child.stdin.take().unwrap());
    let mut bytes = Vec::new();
    // Linux reports the end of a terminal's output as an error.
    let _ = File::from(terminal.master).read_to_end(&mut bytes);
    assert!(child.wait().unwrap().success());
    String::from_utf8(bytes).unwrap()
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let folder = Folder::with(&[("t.csv", &restless_table(5, 3))]);
    let with_no_color = |value| {
        let mut command = folder.process("plan t.csv --move-cost 0");
        command.env("NO_COLOR", value);
        screen(command, |_| {})
    };
    assert!(with_no_color("").contains("\x1b[1mBest total"));
    assert!(!with_no_color("1").contains("\x1b[1m") && with_no_color("1").contains("note: "));
    assert!(!stdout(&folder.run("plan t.csv --move-cost 0").success()).contains('\x1b'));
}

#[test]
fn a_long_run_shows_the_time_left() {
    let table = restless_table(20_000, 3);
    let folder = Folder::with(&[]);
    let shown = screen(folder.process("plan - --line"), |input| {
        // More than a pipe holds, so that the command is running before the wait begins.
        input.write_all(table.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(1100));
    });
    let (before, _) = shown.split_once("Best total").unwrap();
    assert!(before.contains("%, ") && before.contains(" left"), "{shown}");
}

#[test]
fn a_page_is_rendered_on_a_terminal() {
    let mut command = Folder::with(&[]).process("explain osmos");
    command.current_dir(crate::ROOT).env_remove("NO_COLOR");
    let shown = screen(command, |_| {});
    assert!(shown.starts_with("\x1b[1mOsmos") && !shown.contains("```") && !shown.contains("## "), "{shown}");
}
