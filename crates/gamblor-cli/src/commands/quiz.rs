//! `gamblor quiz`.

use std::io::{self, BufRead, IsTerminal};
use std::ops::ControlFlow;

use gamblor_problems::{Choice, Problem, Question, Technique};

use crate::catalogue::{self, ProblemName};
use crate::terminal::print_text;
use crate::{CommandFailure, Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor quiz
  gamblor quiz osmos hex
  printf 'greedy\\ngreedy\\n' | gamblor quiz osmos

Answer with a number or a name. An empty line passes, and q or the end of the input ends the quiz.";

/// Show a problem's statement, ask which family and which approach fit, and then explain
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct QuizCommand {
    /// The problems to ask about [default: all of them]
    #[arg(value_name = "PROBLEM", value_parser = ProblemName)]
    problems: Vec<&'static Problem>,
}

enum Reply<'a> {
    Chose(&'a Choice),
    Pass,
    Quit,
}

impl QuizCommand {
    pub(crate) fn run(self) -> Outcome {
        let problems = if self.problems.is_empty() { Problem::all().collect() } else { self.problems };
        let mut score = Score::default();
        for problem in problems {
            if ask_about(problem, &mut score)?.is_break() {
                break;
            }
            print_text("\n")?;
        }
        print_text(format!("Score: {} of {}.\n", score.right, score.asked))
    }
}

#[derive(Default)]
struct Score {
    right: usize,
    asked: usize,
}

/// Asks one problem's questions, and then explains the answers. Breaks if the learner quits.
fn ask_about(problem: &Problem, score: &mut Score) -> Outcome<ControlFlow<()>> {
    terminal::page(problem.statement(0))?;
    let questions = problem.quiz();
    for question in &questions {
        let chosen = match ask(question)? {
            Reply::Chose(choice) => Some(choice),
            Reply::Pass => None,
            Reply::Quit => return Ok(ControlFlow::Break(())),
        };
        score.asked += 1;
        score.right += usize::from(chosen.is_some_and(|choice| choice.fits));
        print_text(format!("{}\n", outcome(question, chosen)))?;
    }
    // These come last, since one question's explanation would give the next answer away.
    for question in &questions {
        terminal::page(&format!("\n{}", question.explanation))?;
    }
    print_text(format!("\nNow write it, and run `gamblor judge {} -- COMMAND`.\n", problem.name()))?;
    let goes_on = !io::stdin().is_terminal() || reply("Enter to go on, or q: ")?.as_deref() == Some("");
    Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
}

/// The next line, or `None` to quit. One from a pipe is echoed, so that the output reads as the dialogue.
fn reply(prompt: &str) -> Outcome<Option<String>> {
    print_text(prompt)?;
    let mut bytes = Vec::new();
    let read = io::stdin().lock().read_until(b'\n', &mut bytes);
    read.map_err(|cause| CommandFailure::bad_input(format!("cannot read standard input: {cause}")))?;
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_lowercase();
    if bytes.is_empty() || !io::stdin().is_terminal() {
        print_text(format!("{}\n", line.escape_debug()))?;
    }
    Ok(Some(line).filter(|line| !bytes.is_empty() && line != "q" && line != "quit"))
}

fn ask(question: &Question) -> Outcome<Reply<'_>> {
    let row = |(number, choice): (u8, &Choice)| vec![format!("  {number}"), choice.name.into(), choice.idea.into()];
    let rows: Vec<_> = (1..).zip(&question.choices).map(row).collect();
    print_text(format!("\n{}\n{}", question.prompt, catalogue::columns(&rows)))?;
    while let Some(line) = reply("> ")? {
        if line.is_empty() {
            return Ok(Reply::Pass);
        }
        let family = Technique::named(&line).map(Technique::family);
        let means = |&(number, choice): &(u8, &Choice)| {
            line.parse() == Ok(number) || line.replace(' ', "-") == choice.name || family == Ok(choice.name)
        };
        match (1..).zip(&question.choices).find(means) {
            Some((_, choice)) => return Ok(Reply::Chose(choice)),
            None => {
                print_text(format!("Give a number from 1 to {}, a name, an empty line to pass, or q.\n", rows.len()))?
            }
        }
    }
    Ok(Reply::Quit)
}

fn outcome(question: &Question, chosen: Option<&Choice>) -> String {
    let others = question.choices.iter().filter(|choice| choice.fits && Some(choice.name) != chosen.map(|it| it.name));
    let others = others.map(|choice| choice.name).collect::<Vec<_>>().join(", or ");
    match chosen {
        Some(choice) if choice.fits && others.is_empty() => "Right.".to_owned(),
        Some(choice) if choice.fits => format!("Right. Another answer is {others}."),
        Some(choice) => format!("Not {}. The answer is {others}.", choice.name),
        None => format!("The answer is {others}."),
    }
}
