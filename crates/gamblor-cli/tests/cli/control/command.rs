//! `gamblor control` and `gamblor dispatch` as processes, on the machine's own clock.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::stand_in::{Fault, StandIn, TOKEN};

/// The charger needs more than fits into any day, so it is always to be on.
const SITE: &str = r#"tz = "UTC"
prices = "0.3/kWh"

[[load]]
name = "Our car"
power = "11kW"
energy = { entity = "sensor.need" }
per = "week"
switch = "switch.charger"
"#;

fn server() -> StandIn {
    let server = StandIn::start(Timestamp::now());
    server.hass().add("sensor.need", 5000, json!({"unit_of_measurement": "kWh"}));
    server.hass().set("switch.charger", "off");
    write_site(&server, SITE);
    server
}

fn write_site(server: &StandIn, keys: &str) {
    server.write_site(&format!("every = \"1h\"\n{keys}"), "");
}

/// The status, standard output and standard error of a command. None of them is shown if it holds the token.
fn run(server: &StandIn, line: &str) -> (i32, String, String) {
    let done = server.folder.run(line);
    let [out, said] = [crate::stdout(&done), crate::stderr(&done)];
    assert!(!out.contains(TOKEN) && !said.contains(TOKEN), "the token is in the output of {line}");
    (done.get_output().status.code().unwrap(), out, said)
}

#[track_caller]
fn assert_refused(server: &StandIn, words: &[&str]) {
    let (status, _, said) = run(server, "control home.toml --once");
    assert_eq!(status, 2, "{said}");
    assert!(words.iter().all(|word| said.contains(word)), "{said}");
    assert!(server.hass().deeds.is_empty());
}

#[test]
fn one_round_switches_publishes_and_prints_the_summary() {
    let server = server();
    let (status, out, said) = run(&server, "control home.toml --once");
    assert_eq!(status, 0, "{said}");
    assert!(said.contains("turn on switch.charger"), "{said}");
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["now"]["loads"]["Our car"], 11);
    assert_eq!(server.hass().state("switch.charger"), "on");
    assert_eq!(server.hass().state("binary_sensor.gamblor_our_car"), "on");
}

#[test]
fn a_dry_run_and_a_dispatch_change_nothing() {
    let server = server();
    assert!(run(&server, "control home.toml --once --dry-run").2.contains("would turn on switch.charger"));
    assert!(run(&server, "dispatch home.toml --report plan.html").1.contains("Our car"));
    assert!(!server.folder.read("plan.html").contains(TOKEN), "the token is in the report");
    assert!(server.hass().deeds.is_empty());
    assert_eq!(server.hass().state("sensor.gamblor_status"), "absent");
}

#[test]
fn a_mistake_in_the_file_ends_it_before_anything_is_switched() {
    let server = server();
    server.hass().set("sensor.bare", 7);
    for (right, wrong, words) in [
        ("sensor.need", "sensor.nead", &["line 8", "no entity sensor.nead"][..]),
        ("sensor.need", "sensor.bare", &["line 8", "no unit"]),
        ("switch.charger", "switch.charter", &["no entity switch.charter"]),
        ("entity =", "unti = \"kWh\", entity =", &["line 8", "\"unit\""]),
        ("\"0.3/kWh\"", "{ action = \"nordpool.get\" }", &["line 3", "no action nordpool.get"]),
        ("\"0.3/kWh\"", "{ entity = \"sensor.need\", attribute = \"data\" }", &["line 3", "no attribute"]),
        ("\"0.3/kWh\"", "{ entity = \"sensor.need\" }", &["line 3", "only its present value"]),
        ("\"week\"", "\"6h\"", &["line 5", "a day, a week or a month"]),
        ("tz = \"UTC\"", "", &["line 1", "zone"]),
    ] {
        write_site(&server, &SITE.replace(right, wrong));
        assert_refused(&server, words);
        assert_eq!(run(&server, "control home.toml").0, 2);
    }
}

#[test]
fn no_mistake_with_the_token_shows_it() {
    let server = server();
    let site = server.folder.read("home.toml");
    for (wrong, words) in [
        (site.replace("token.txt", TOKEN), "cannot open"),
        (site.replace("token-file = \"token.txt\"", &format!("token = \"{TOKEN}\"")), "token-file"),
        (site.replace("\"token.txt\"", TOKEN), "not TOML"),
        (site.replace("http://", &format!("http://me:{TOKEN}@")), "no user"),
    ] {
        server.folder.write("home.toml", wrong);
        assert_refused(&server, &[words]);
    }
    server.folder.write("home.toml", site);
    server.folder.write("token.txt", format!("{TOKEN}2"));
    assert_refused(&server, &["refuses the token"]);
}

#[test]
fn the_token_may_be_in_a_variable_and_goes_through_no_proxy() {
    let server = server();
    let proxy = StandIn::start(Timestamp::now());
    server.folder.write("home.toml", server.folder.read("home.toml").replace("token-file = \"token.txt\"", ""));
    let command = crate::gamblor(["control", "home.toml", "--once"]).current_dir(server.folder.path(""));
    let command =
        command.env("GAMBLOR_TOKEN", TOKEN).env("ALL_PROXY", &proxy.url).env("NO_PROXY", "").env("no_proxy", "");
    assert!(command.output().unwrap().status.success());
    assert!(proxy.hass().requests.is_empty());
}

#[test]
fn a_redirect_is_not_followed() {
    let server = server();
    let elsewhere = StandIn::start(Timestamp::now());
    server.hass().fault = Some(Fault::RedirectsTo(elsewhere.url.clone()));
    assert_refused(&server, &["redirect"]);
    assert!(elsewhere.hass().requests.is_empty());
}

#[test]
fn a_reply_has_a_limit_of_size_and_of_time_and_cannot_echo_the_token() {
    let server = server();
    server.hass().fault = Some(Fault::SendsWithoutEnd);
    assert_refused(&server, &["more than 16 MiB"]);
    server.hass().fault = Some(Fault::Error);
    assert_refused(&server, &["status 500", "[token]"]);
    server.write_site(SITE, "timeout = \"0.2s\"");
    server.hass().fault = Some(Fault::Stalls);
    assert_refused(&server, &["did not answer in time"]);
}

#[cfg(unix)]
#[test]
fn a_request_to_terminate_turns_the_charger_off() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let server = server();
    let mut child = server.folder.process("control home.toml").stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    assert!(lines.any(|line| line.contains("turn on")));
    kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(server.hass().state("switch.charger"), "off");
    assert_eq!(server.hass().state("sensor.gamblor_status"), "stopped");
}
