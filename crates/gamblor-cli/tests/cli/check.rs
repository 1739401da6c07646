//! `gamblor check`: each rule, and plans as people save and edit them.

use crate::{Folder, gamblor, restless_table, stderr, stdout};

const REWARDS: &str = "step,A,B,C\n1,5,1,1\n2,1,2,9\n3,1,7,\n4,2,2,2\n5,3,3,3\n";
const EDGES: &str = "source,target,cost,duration\nA,B,1,1\nB,C,2,1\nA,C,4,3\n";

/// A plan from one letter a step: a capital plays, and a dash or an equals sign is in transit, idle or playing.
fn plan(letters: &str) -> String {
    let row = |letter: char| {
        let place = if letter.is_alphabetic() { letter.to_ascii_uppercase().to_string() } else { String::new() };
        format!("{place},{}\n", letter.is_uppercase() || letter == '=')
    };
    format!("place,playing\n{}", letters.chars().map(row).collect::<String>())
}

fn check(saved: impl AsRef<[u8]>, options: &str) -> snapbox::cmd::OutputAssert {
    let folder = Folder::with(&[("t.csv", REWARDS), ("e.csv", EDGES)]);
    folder.write("p", saved);
    let edges = if options.contains("--line") { "" } else { "--edges e.csv" };
    folder.run(&format!("check t.csv {edges} --plan p {options}"))
}

#[test]
fn legal_plans_are_scored() {
    let cases = [
        ("ABBBB", "", "18"),
        ("aabBb", "--step-cost 0.5 --move-cost 3", "-2.5"),
        ("aabBb", "--step-cost 0.5 --move-cost 3 --minimize", "6.5"),
        ("A==Cb", "--step-cost 1 --quota 2 --length 4", "-3"),
        ("ACbbb", "--line --hops 2 --edge-cost 1 --move-cost 1", "9"),
        ("AbbbC", "--min-stay 3 --windows 2 --rest 3 --max-moves 2", "5"),
    ];
    for (letters, options, total) in cases {
        let text = stdout(&check(plan(letters), options).success());
        assert!(text.starts_with(&format!("The plan is legal. Total: {total}\n")), "{letters} {options}: {text}");
    }
}

#[test]
fn the_first_broken_rule_is_named_with_its_step() {
    let cases = [
        ("AAAA", "", ": its route has 4 steps, but the table has 5"),
        ("-aaaa", "", " on step 1: it is in transit, but a route must start at a place"),
        ("aaaa-", "", " on step 5: it is in transit, but a route must end at a place"),
        ("aaaaa", "--start B --start C", r#" on step 1: it is at "A", but --start demands "B" or "C""#),
        ("aaaaa", "--end B", r#" on step 5: it is at "A", but --end demands "B""#),
        ("a--cc", "--pin 2=A", r#" on step 2: it is in transit, but --pin demands "A""#),
        ("acccc", "--line", r#" on step 2: it moves from "A" to "C" in 1 step, but no edge leads there"#),
        ("aa-cc", "", r#" on step 3: it moves from "A" to "C" in 2 steps, but that takes 3"#),
        ("a-aaa", "", r#" on step 2: it moves from "A" to "A" in 2 steps, but a move ends at a different place"#),
        ("abbcc", "--min-stay 3", r#" on step 4: it leaves "B" after 2 steps, but --min-stay demands 3"#),
        ("ababa", "--max-moves 2", " on step 4: it begins move 3, but --max-moves allows 2"),
        ("CCCCC", "--end A", r#" on step 3: it plays at "C", which is closed"#),
        ("a==Cc", "", " on step 2: a window begins in transit"),
        ("A=-cc", "", " on step 2: a window ends in transit"),
        ("AaAaa", "", " on step 3: it begins window 2, but --windows allows 1"),
        ("AaAaa", "--windows 2 --rest 2", " on step 3: a window begins after 1 step of rest, but --rest demands 2"),
        ("aAAAA", "--length ..2", " on step 4: a window lasts 4 steps, but --length allows 2"),
        ("aAAaa", "--length 3..", " on step 3: a window ends after 2 steps, but --length demands 3"),
        ("AaAAA", "--quota ..2", " on step 4: it has played 3 steps, but --quota allows 2"),
        ("A==Cc", "--quota 3", ": it plays 2 steps, but --quota demands 3"),
        ("Aaaaa", "--windows 2..", ": it has 1 window, but --windows demands 2"),
        ("aaaaa", "--length 2", ": it has no window, but --length demands one"),
    ];
    for (letters, options, reason) in cases {
        let said = stderr(&check(plan(letters), options).code(1).stdout_eq(""));
        assert_eq!(said.lines().last().unwrap(), format!("the plan is illegal{reason}"));
    }
}

#[test]
fn it_says_how_far_the_plan_is_from_the_best() {
    assert!(stdout(&check(plan("AAAAA"), "").success()).ends_with("The best plan gives 20, 8 more.\n"));
    assert!(stderr(&check(plan("AAAAA"), "--format json").success()).contains("8 worse than the best"));
    assert!(stderr(&check(plan("aaaaa"), "--format csv --minimize").success()).contains("no plan is better"));
}

#[test]
fn it_says_why_when_the_best_plan_is_out_of_reach() {
    let saved = format!("place,playing\n{}", "P0,yes\nP0,no\n".repeat(1500));
    let folder = Folder::with(&[("t.csv", &restless_table(3000, 2)), ("p", &saved)]);
    let rules = "--line --windows any --length ..900 --min-stay 900 --memory 16M";
    let text = stdout(&folder.run(&format!("check t.csv --plan p {rules}")).success());
    assert!(text.contains("The best plan is out of reach: ") && text.contains("--memory"), "{text}");
}

#[test]
fn window_numbers_part_windows_that_touch_and_outrank_playing() {
    let saved = "place,playing,window\nA,true,1\nA,true,2\nA,true,\nA,false,\nA,false,\n";
    assert!(stderr(&check(saved, "--windows 2").code(1)).contains("--rest"));
    let done = check(saved, "--windows 2 --rest 0").success();
    assert!(stdout(&done).contains("Total: 6\n") && stderr(&done).contains("disagree, first on step 3"));
}

#[test]
fn a_plan_is_read_as_people_save_it() {
    let clean = plan("ABBbb");
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; _] = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n").to_uppercase()).into(),
        format!("sep=;\n{};\n\n", clean.replace(',', ";")).into(),
        clean.replace(',', "\t").into(),
        clean.replace(',', " , ").into(),
        utf16,
        "step,place,window\n0,A,0.0\n1,B,0.0\n2,b,0\n3,B,\n4,B\n".into(),
        r#"[{"place":"A","window":1},{"place":"B","window":1},{"place":"B","window":1},{"place":"B"},{"place":"B"}]"#
            .into(),
    ];
    for form in forms {
        assert!(stdout(&check(&form, "").success()).contains("Total: 13\n"), "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn a_plan_that_cannot_be_read_is_status_2() {
    let cases = [
        ("", "p: the plan is empty"),
        (REWARDS, "no column called `place`"),
        ("place\nA\n", "does not say when it plays"),
        ("place,playing\r\nA,yes\r\n\r\nA,perhaps\r\n", "p: line 4: `playing` is \"perhaps\""),
        ("step,place,playing\n1,A,no\n3,A,no\n", "line 3: expected step 2, got \"3\""),
        ("place,playing\nA,no,extra\n", "line 2: the row has 3 cells"),
        ("place,playing\nA,no\nZ,no\n", "p, step 2: "),
        ("{\"route\": [\n{\"playing\": true}]}", "missing field `place` at line 2"),
        (r#"{"route": [{"place": "A", "#, "EOF"),
        (r#"{"version": 2, "route": 7}"#, "upgrade it to read version 2"),
    ];
    for (saved, words) in cases {
        let said = stderr(&check(saved, "").code(2));
        assert!(said.contains(words), "{said}");
    }
    let said = stderr(&check(b"place,playing\nK\xf6ln,yes\n", "").code(2));
    assert!(said.ends_with("p, line 2: it is not UTF-8 text; save it again as UTF-8\n"), "{said}");
}

#[test]
fn awkward_names_stay_text_and_read_back() {
    let names = "=1+1,'=1+1,\"a,\"\"b\"\"\",@x\u{1b}[2J,</script><b>x";
    let rows = "1,9,0,0,0,0\n2,0,9,0,0,0\n3,0,0,9,0,0\n4,0,0,0,9,0\n5,0,0,0,0,9\n";
    let folder = Folder::with(&[("t.csv", &format!("step,{names}\n{rows}"))]);
    for format in ["csv", "json"] {
        let saved =
            stdout(&folder.run(&format!("plan t.csv --complete --format {format} --regret r.csv --force")).success());
        folder.write("p", &saved);
        assert_eq!(stdout(&folder.run(&format!("check t.csv --complete --plan p --format {format}")).success()), saved);
    }
    for output in ["--format csv", "--format json", "--format synopsis", "--table"] {
        let printed = stdout(&folder.run(&format!("plan t.csv --complete {output}")).success());
        assert!(!printed.contains('\u{1b}') && (output != "--format csv" || !printed.contains(",=")), "{printed}");
    }
    assert!(folder.read("r.csv").starts_with("step,'=1+1,''=1+1,"));
}

/// These files are never regenerated: they stand for plans that users have saved.
#[test]
fn plans_saved_by_version_1_still_check() {
    for saved in ["version-1.json", "version-1.csv"] {
        let rules = "--edges examples/market-ferry.csv --windows 2 --start Harbour --step-cost 0.5";
        let line = format!("check examples/markets.csv {rules} --plan crates/gamblor-cli/tests/saved/{saved}");
        assert!(stdout(&gamblor(line.split(' ')).assert().success()).ends_with(", the same.\n"), "{saved}");
    }
}
