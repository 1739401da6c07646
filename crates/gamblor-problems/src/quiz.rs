//! Two questions on a problem's statement: which family fits, and which approach.

use crate::definition::QuizKey;
use crate::technique::section;
use crate::{Problem, Technique};

/// A question with several choices, of which one or more are right.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Question {
    /// What is asked.
    pub prompt: String,
    /// The choices, in an order that gives nothing away.
    pub choices: Vec<Choice>,
    /// Why the right ones are right, in Markdown.
    pub explanation: String,
}

/// One answer to a [`Question`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Choice {
    /// The name of a family or of an approach.
    pub name: &'static str,
    /// What an approach does, in a phrase. It is empty for a family.
    pub idea: &'static str,
    /// Whether it is a right answer.
    pub fits: bool,
}

impl Problem {
    /// The questions to ask of someone who has read only its [`statement`](Self::statement).
    pub fn quiz(&self) -> Vec<Question> {
        let QuizKey { families, size, ideas, too_slow } = self.facts.quiz;
        let family = |family: Technique| Choice {
            name: family.family(),
            idea: "",
            fits: families.iter().any(|fit| fit.as_a_whole() == family),
        };
        let approach = |(at, name)| Choice { name, idea: ideas[at], fits: at >= too_slow };
        let mut approaches: Vec<Choice> = self.approaches().enumerate().map(approach).collect();
        approaches.sort_by_key(|choice| choice.name);
        vec![
            Question {
                prompt: format!("Which family leads to a solution for the {size} inputs?"),
                choices: Technique::families().map(family).collect(),
                explanation: section(self.page(), "clues").to_owned(),
            },
            Question {
                prompt: format!("Which approach is fast enough for the {size} inputs?"),
                choices: approaches,
                explanation: section(self.page(), "approaches").to_owned(),
            },
        ]
    }
}
