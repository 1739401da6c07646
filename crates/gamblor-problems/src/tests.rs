//! What must hold of every problem. A new one is covered as soon as it is listed.

use crate::random::Random;
use crate::{Error, GUIDE, Problem, Size, Technique};

fn output(problem: &'static Problem, text: impl AsRef<[u8]>) -> Result<String, Error> {
    Ok(problem.read(text)?.solve(problem.fastest())?.output())
}

fn example(problem: &Problem) -> (&'static str, &'static str) {
    let mut blocks = problem.example();
    (blocks.next().unwrap(), blocks.next().unwrap())
}

#[test]
fn every_folder_is_in_the_catalogue() {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/problems")).unwrap().flatten();
    let folders: Vec<_> = entries.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name()).collect();
    assert_eq!(folders.len(), Problem::all().count());
    assert!(folders.iter().all(|folder| Problem::named(folder.to_str().unwrap()).is_ok()));
}

#[test]
fn each_approach_gives_the_example_on_the_page() {
    for problem in Problem::all() {
        let (input, expected) = example(problem);
        for approach in problem.approaches() {
            match problem.read(input).unwrap().solve(approach) {
                Ok(solution) => assert_eq!(solution.output(), expected, "{} {approach}", problem.name()),
                Err(error) => assert!(approach != problem.fastest() && matches!(error, Error::Refused { .. })),
            }
        }
    }
}

#[test]
fn each_page_answers_the_guides_questions_and_covers_each_approach() {
    let questions: Vec<_> = GUIDE.split("**").skip(1).step_by(2).collect();
    assert_eq!(questions.len(), 10);
    for problem in Problem::all() {
        let page = problem.page();
        assert!(questions.iter().all(|question| page.contains(question)), "{}", problem.name());
        assert!(problem.approaches().all(|name| page.contains(&format!("\n### {name}\n"))), "{}", problem.name());
        assert!(page.lines().nth(2).is_some_and(|origin| origin.starts_with("Set ")), "{}", problem.name());
        assert!(problem.facts.speed_hints.iter().all(|hint| (1..=problem.hint_count()).contains(hint)));
        for hints in 0..=problem.hint_count() + 1 {
            let shown = problem.statement(hints);
            assert_eq!(shown.matches("\n## ").count(), hints.min(problem.hint_count()), "{}", problem.name());
        }
        for technique in problem.techniques() {
            assert_eq!(Technique::named(&technique.to_string()), Ok(*technique));
            assert!(GUIDE.to_lowercase().contains(&format!("\n## {}\n", technique.family())));
        }
    }
}

#[test]
fn generated_inputs_and_their_smaller_forms_read_back_as_they_were_written() {
    for problem in Problem::all() {
        let generated =
            [Size::Small, Size::Large].map(|size| [problem.generate(size, 7), problem.tricky(size, 7)]).concat();
        let corners = (problem.corners)().into_iter().map(|corner| corner.case);
        for case in corners.chain(generated.iter().map(|input| input.cases[0].clone())) {
            for smaller in case.shrunk().take(40) {
                assert_ne!(smaller.to_string(), case.to_string(), "{}", problem.name());
                let text = generated[0].with(vec![smaller]).to_string();
                assert_eq!(problem.read(&text).unwrap().to_string(), text);
            }
        }
        for text in generated.iter().map(|input| input.to_string()) {
            assert_eq!(problem.read(&text).unwrap().to_string(), text);
        }
    }
}

#[test]
fn a_seed_gives_the_same_input_on_every_machine() {
    let text = |name, seed| Problem::named(name).unwrap().generate(Size::Large, seed).to_string();
    assert_eq!(text("fibonacci", 1), "81303325220852278\n");
    assert_ne!(text("osmos", 1), text("osmos", 2));
}

#[test]
fn text_as_people_save_and_paste_it_gives_the_same_answers() {
    for problem in Problem::all() {
        let (input, expected) = example(problem);
        let utf16 = format!("\u{feff}{input}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants = [
            format!("\u{feff}{}", input.replace('\n', "\r\n")),
            input.replace('\n', "\r"),
            input.trim_end().to_owned(),
            format!("\n\n{}", input.replace('\n', " \t\n\n  ").replace(' ', "  ")),
            input.replace(' ', "\u{a0}"),
        ];
        for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(output(problem, &bytes).as_deref(), Ok(expected), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn bad_input_is_refused_with_its_line_and_case() {
    for (name, input, message) in [
        ("osmos", "", "line 1: the input ends where the number of cases should be"),
        ("osmos", "2\r\n2 1\r\n2\r\n3 4\r\n1 2\r\n", "line 5, case 2: the input ends after 2 of 4 sizes"),
        ("osmos", "1\n2 1\n2\n\n9", "line 5: `9` is left over after case 1"),
        ("osmos", "1\n2 1\n-2", "line 3, case 1: a mote's size must be a whole number from 1 to"),
        ("osmos", "1\n2 18446744073709551615\n1", "line 3, case 1: the input ends after 1 of 18446744073709551615"),
        ("osmos", "18446744073709551615\n2 1\n1", "line 3, case 2: the input ends where A"),
        ("hex", "1\n2\nR?\n..", "line 3, case 1: a cell must be `R`, `B` or `.`, not `?`"),
        ("hex", "1\n2\nR\n..", "line 3, case 1: a row of this board has length 2, but this one has 1"),
        ("hex", "1\n10000\n", "line 2, case 1: the input ends after 0 of 10000 rows"),
        ("kingdom-rush", "1\n2\n3 1\n0 0", "line 3, case 1: a level's a must not be above its b"),
        ("copying-books", "1\n2 3\n1 1", "line 2, case 1: k, the number of runs, must be a whole number from 1 to 2"),
        ("password-attacker", "1\n3 2", "line 2, case 1: N, the length, must be a whole number from 3"),
        ("parentheses-order", "1\n3 0", "line 2, case 1: k must be a whole number from 1 up, not `0`"),
        ("coin-change", "2 7\n4", "line 2: the input ends after 1 of 2 coins"),
        ("fibonacci", "1e18", "line 1: n must be a whole number from 0 to 18446744073709551615, not `1e18`"),
        ("fibonacci", "5\n\x1b[2J", "line 2: `\\u{1b}[2J` is left over"),
        ("gamblor", "wins1 = [1, 2]\nwins2 = [1]", "line 2"),
    ] {
        let error = output(Problem::named(name).unwrap(), input).unwrap_err().to_string();
        assert!(error.contains(message), "{name}: {error}");
    }
}

#[test]
fn an_approach_that_could_not_finish_refuses_and_names_the_fastest() {
    for problem in Problem::all() {
        let naive = problem.approaches().next().unwrap();
        let mut input = problem.generate(Size::Large, 0);
        input.cases = input.cases.iter().cycle().take(500).cloned().collect();
        let refusal = input.refusal(0);
        let message = refusal.unwrap_or_else(|| panic!("{}", problem.name())).to_string();
        assert!(message.starts_with(&format!("`{naive}` would")), "{message}");
        assert!(message.ends_with(&format!("the fastest approach is `{}`", problem.fastest())), "{message}");
    }
}

#[test]
fn mangled_input_never_panics() {
    const SCRAPS: [&str; 14] =
        ["", " ", "\n", "0", "1", "-", "é", "\0", "[", "]", ".", "R", "18446744073709551615", "1000000000000000000"];
    let mut random = Random::new(1);
    let mut solved = 0;
    let mut refused = 0;
    for problem in Problem::all() {
        for _ in 0..600 {
            let mut bytes = example(problem).0.as_bytes().to_vec();
            for _ in 0..random.magnitude(3) {
                let start = random.index(bytes.len() + 1);
                let end = bytes.len().min(start + random.index(3));
                bytes.splice(start..end, SCRAPS[random.index(SCRAPS.len())].bytes());
            }
            let Ok(input) = problem.read(&bytes) else {
                refused += 1;
                continue;
            };
            (0..problem.approaches().count()).for_each(|approach| drop(input.refusal(approach)));
            solved += usize::from(input.explain(problem.fastest()).is_ok());
        }
    }
    assert!(solved > 500 && refused > 500, "{solved} solved, {refused} refused");
}

#[test]
fn the_quiz_calls_too_slow_just_the_approaches_that_refuse() {
    for problem in Problem::all() {
        let key = &problem.facts.quiz;
        assert_eq!(key.ideas.len(), problem.approaches().count(), "{}", problem.name());
        assert!(key.families.iter().all(|family| family.as_a_whole().problems().any(|it| it.name() == problem.name())));
        for question in problem.quiz() {
            let fitting = question.choices.iter().filter(|choice| choice.fits).count();
            assert!(0 < fitting && fitting < question.choices.len() && question.explanation.starts_with("## "));
        }
        let input = problem.generate(Size::Large, 0);
        let refusing = (0..key.ideas.len()).filter(|&approach| input.refusal(approach).is_some()).count();
        assert_eq!(refusing, if key.size == Size::Large { key.too_slow } else { 0 }, "{}", problem.name());
    }
}
