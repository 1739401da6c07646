//! `problems`, `solve`, `explain`, `generate` and `quiz`.

use gamblor_problems::{Problem, Technique};

use crate::{Folder, gamblor, stderr, stdout};

#[test]
fn what_is_generated_is_solved_alike_by_every_approach_that_can() {
    let folder = Folder::with(&[]);
    for name in ["fibonacci", "coin-change", "gamblor", "copying-books"] {
        folder.write("input", stdout(&folder.run(&format!("generate {name} --seed 3")).success()));
        let compared = folder.run(&format!("solve {name} input --approach all")).success();
        assert_eq!(stdout(&compared), stdout(&folder.run(&format!("solve {name} input")).success()));
        assert_eq!(stderr(&compared).matches(" agree ").count(), Problem::named(name).unwrap().approaches().count());
    }
}

#[test]
fn the_puzzle_is_solved_by_all_but_the_search() {
    let compared = gamblor(["solve", "gamblor", "examples/gamblor.txt", "--approach", "all"]).assert().success();
    assert!(stdout(&compared).starts_with("winnings = 1745, n = 0, m = 30, k = 0, path = [1,4,7,4,1,"));
    assert!(stderr(&compared).contains("never touches 18 of the 270 cells"));
    let refused = gamblor(["solve", "gamblor", "examples/gamblor.txt", "--approach", "search"]).assert().code(2);
    assert!(stderr(&refused).contains("the fastest approach is `engine`"));
}

#[test]
fn bad_usage_and_bad_input_are_status_2_and_say_what_is_wrong() {
    let folder = Folder::with(&[("short.in", "2\n2 1\n2\n3 4\n1 2\n"), ("n", "99999999999"), ("one.in", "1 2 1 1")]);
    for (line, said) in [
        ("solve osmos short.in", "short.in, line 5, case 2: the input ends after 2 of 4 sizes"),
        ("solve osmos missing.in", "cannot read missing.in"),
        ("solve osmso", "did you mean `osmos`?"),
        ("solve fibonacci n --approach doubeling", "did you mean `doubling`?"),
        ("solve fibonacci n --exact", "from 0 to 10000000"),
        ("solve osmos one.in --exact", "always exact"),
        ("problems --technique sorcery", "computational geometry"),
        ("explain --hint 1", "<PROBLEM>"),
        ("explain gredy", "did you mean `greedy`?"),
        ("explain greedy --hint 1", "only a problem has hints"),
        ("generate hex --size medium", "small, large, huge"),
    ] {
        let done = folder.run(line).code(2).stdout_eq("");
        assert!(stderr(&done).contains(said), "{line}: {}", stderr(&done));
    }
}

#[test]
fn a_puzzle_with_no_legal_plan_is_status_1() {
    let done = gamblor(["solve", "gamblor"]).stdin("wins1 = [1, 2]\nadj = [[0]]").assert().code(1);
    assert!(stderr(&done).contains("no plan is legal"));
}

#[test]
fn each_hint_adds_to_the_last_and_none_gives_the_approaches_away() {
    let page = |hint: &str| stdout(&gamblor(["explain", "kingdom-rush", "--hint", hint]).assert().success());
    let [statement, first, all] = ["0", "1", "99"].map(page);
    assert!(!statement.contains("Hint") && first.starts_with(&statement) && all.starts_with(&first));
    assert!(all.contains("## Hint 4") && !all.contains("## Approaches"));
}

#[test]
fn techniques_are_found_as_people_type_them() {
    let listed = |technique: &str| stdout(&gamblor(["problems", "--technique", technique]).assert().success());
    assert_eq!(listed("DP"), listed("dynamic-programming"));
    assert!(listed("heap").starts_with("kingdom-rush") && listed("heap").lines().count() == 2);
    assert!(listed("randomness").contains("gamblor explain"));
}

#[test]
fn a_family_is_explained_by_its_part_of_the_guide() {
    let page = |words: &str| stdout(&Folder::with(&[]).run(&format!("explain {words}")).success());
    for family in Technique::families() {
        let text = page(family.family()).to_lowercase();
        assert!(text.starts_with(&format!("## {family}\n")) && !text.contains("\n## "), "{text}");
    }
    assert_eq!(page("heaps"), page("data-structures"));
    assert!(page("fibonacci").starts_with("# Fibonacci"));
}

#[test]
fn the_quiz_asks_before_it_explains_and_keeps_the_score() {
    let quiz = |replies: &str| stdout(&gamblor(["quiz", "osmos", "hex"]).stdin(replies).assert().success());
    let unanswered = quiz("");
    assert!(
        unanswered.starts_with("# Osmos") && unanswered.ends_with("Score: 0 of 0.\n") && !unanswered.contains("Clues")
    );
    let text = quiz("\u{feff}Greedy\r\n99\nsearch\n\ncut vertices");
    let steps = ["Right.", "Give a number from 1 to 2", "Not search. The answer is greedy.", "## Clues", "### greedy"];
    let more = ["# Hex", "The answer is graphs.", "Right.", "Score: 2 of 4."];
    assert!(
        steps.iter().chain(&more).try_fold(&*text, |rest, step| Some(rest.split_once(step)?.1)).is_some(),
        "{text}"
    );
    assert!(quiz("2\n1\nq\n").ends_with("Score: 2 of 2.\n"));
    assert!(stdout(&gamblor(["problems"]).assert().success()).lines().next().unwrap().contains("`gamblor quiz` first"));
}

#[test]
fn the_puzzles_page_gives_the_command_for_its_other_answer() {
    let page = stdout(&gamblor(["explain", "gamblor"]).assert().success());
    let command = page.lines().find_map(|line| line.strip_prefix("    gamblor plan puzzle.txt ")).unwrap();
    let arguments = ["plan", "examples/gamblor.txt", "--format", "synopsis"].into_iter().chain(command.split(' '));
    assert!(stdout(&gamblor(arguments).assert().success()).starts_with("winnings = 1759,"));
}
