//! `gamblor problems`.

use gamblor_problems::{Problem, Technique};

use crate::{Outcome, catalogue, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor problems
  gamblor problems --technique greedy
  gamblor problems --technique 'shortest paths'";

const SPOILER: &str = "This list gives the techniques away. To find them yourself, run `gamblor quiz` first.\n\n";

/// List the catalogue's contest problems, with their techniques and approaches
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ProblemsCommand {
    /// Only those that use this family of the guide, such as graphs, or this technique, such as heaps
    #[arg(long, value_name = "T")]
    technique: Option<String>,
}

impl ProblemsCommand {
    pub(crate) fn run(self) -> Outcome {
        let technique = self.technique.as_deref().map(Technique::named).transpose()?;
        let problems: Vec<_> = technique.map_or_else(|| Problem::all().collect(), |used| used.problems().collect());
        let text = match technique.filter(|_| problems.is_empty()) {
            Some(unused) => format!(
                "The catalogue has no problem on {unused}. The guide covers it: run `gamblor explain {}`.\n",
                unused.family()
            ),
            None => {
                let list = catalogue::columns(&problems.into_iter().flat_map(rows).collect::<Vec<_>>());
                if technique.is_none() { format!("{SPOILER}{list}") } else { list }
            }
        };
        terminal::print_text(text)
    }
}

fn rows(problem: &Problem) -> [Vec<String>; 2] {
    let mut techniques = Vec::new();
    for group in problem.techniques().chunk_by(|a, b| a.family() == b.family()) {
        let family = group[0].family();
        let within: Vec<_> = group.iter().map(ToString::to_string).filter(|name| name != family).collect();
        techniques.push(if within.is_empty() {
            family.to_owned()
        } else {
            format!("{family} ({})", within.join(", "))
        });
    }
    let approaches: Vec<_> = problem.approaches().collect();
    [
        vec![problem.name().to_owned(), format!("techniques: {}", techniques.join(", "))],
        vec![String::new(), format!("approaches: {}", approaches.join(", "))],
    ]
}
