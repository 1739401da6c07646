//! What a problem's folder supplies.

use std::fmt::Display;

use crate::random::Random;
use crate::reader::CaseReader;
use crate::technique::Family;
use crate::{Approach, Error, Size, Technique};

/// How cases are laid out in a problem's input and output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CaseFormat {
    /// The input is one case.
    Single,
    /// A count, then the cases. Each answer is a line.
    Counted,
    /// The same, and each answer follows `Case #x: `.
    Numbered,
}

#[derive(Debug)]
pub(crate) struct ProblemFacts {
    pub(crate) name: &'static str,
    pub(crate) page: &'static str,
    pub(crate) techniques: &'static [Technique],
    pub(crate) format: CaseFormat,
    /// The hint that takes a slow solution past the small, the large and the huge inputs.
    pub(crate) speed_hints: [usize; 3],
    pub(crate) quiz: QuizKey,
}

/// The right answers to one problem's quiz.
#[derive(Debug)]
pub(crate) struct QuizKey {
    /// The families that lead to an approach that is fast enough.
    pub(crate) families: &'static [Family],
    /// The inputs that the approach must be fast enough for.
    pub(crate) size: Size,
    /// Each approach in a phrase, in their order.
    pub(crate) ideas: &'static [&'static str],
    /// How many of them, from the first, are too slow for that size.
    pub(crate) too_slow: usize,
}

/// A case that is chosen for the bug that it catches.
pub(crate) struct Corner<Case> {
    pub(crate) name: &'static str,
    /// The least size whose limits it keeps to.
    pub(crate) size: Size,
    pub(crate) case: Case,
}

impl<Case> Corner<Case> {
    pub(crate) fn small(name: &'static str, case: Case) -> Self {
        Self { name, size: Size::Small, case }
    }

    pub(crate) fn large(name: &'static str, case: Case) -> Self {
        Self { name, size: Size::Large, case }
    }
}

/// A plausible wrong solution. The judge offers its hint to a program that answers as it does.
pub(crate) struct Mistake<Case> {
    pub(crate) hint: &'static str,
    /// What it prints for a case, or `None` where it would not finish.
    pub(crate) answer: fn(&Case) -> Option<String>,
}

/// What a witness says about one known mistake. The judge shows it only to a program that has made that mistake.
pub(crate) struct Aside {
    pub(crate) text: String,
    pub(crate) for_hint: &'static str,
}

/// A problem, implemented by its `Case`. `Display` writes a case as [`read`](Self::read) reads it.
pub(crate) trait Definition: Display + Sized + Send + Sync + 'static {
    /// `Display` writes it as the judge expects it.
    type Answer: Display + 'static;

    const FACTS: ProblemFacts;
    /// The most naive first, and the fastest last.
    const APPROACHES: &'static [Approach<Self, Self::Answer>];
    const MISTAKES: &'static [Mistake<Self>];

    fn read(input: &mut CaseReader) -> Result<Self, Error>;

    /// Lines that let a person check the answer.
    fn witness(&self, answer: &Self::Answer) -> String;

    /// More lines for the witness, about one known mistake.
    fn aside(&self) -> Option<Aside> {
        None
    }

    /// Whether to show the witness under this approach's answer. A witness may be the steps of one approach only.
    fn is_witness_for(_approach: &str) -> bool {
        true
    }

    fn random(size: Size, random: &mut Random) -> Self;

    /// A small or large case of a kind that [`random`](Self::random) seldom makes, and that shortcuts get wrong.
    fn tricky(size: Size, random: &mut Random) -> Self;

    fn corners() -> Vec<Corner<Self>>;

    /// Valid cases that are strictly simpler than this one, the largest changes first.
    fn smaller(&self) -> impl Iterator<Item = Self>;

    /// The same case, asking for the whole number in place of a remainder.
    fn exactly(&self) -> Result<Self, Error> {
        Err(Error::Invalid(format!("the answers of {} are always exact", Self::FACTS.name)))
    }

    /// What was assumed while reading it.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// Where several answers are right: whether `given` is legal and as good as `right`, or why not. The judge asks
    /// only where the input is a single case.
    fn rescore(&self, _right: &str, _given: &str) -> Option<Result<(), String>> {
        None
    }

    /// A pitfall, such as an overflow, can make programs fail in too many ways to list as mistakes. If this case has
    /// one, this gives the same case without it, and the hint for a program that passes that case and fails this one.
    fn without_pitfall(&self) -> Option<(Self, &'static str)> {
        None
    }

    /// The hint for an output that misreads what the statement asks to be printed.
    fn misreading(&self, _given: &str) -> Option<&'static str> {
        None
    }

    /// The part of an answer that is compared when the judge looks for a known mistake.
    fn key_part(answer: &str) -> &str {
        answer
    }
}

/// Fills in the parts of a [`Definition`] that the folder's `case`, `inputs` and `mistakes` modules supply.
macro_rules! from_this_folder {
    () => {
        const MISTAKES: &'static [$crate::definition::Mistake<Self>] = mistakes::ALL;

        fn read(input: &mut $crate::reader::CaseReader) -> Result<Self, $crate::Error> {
            case::read(input)
        }

        fn random(size: $crate::Size, random: &mut $crate::random::Random) -> Self {
            inputs::random(size, random)
        }

        fn tricky(size: $crate::Size, random: &mut $crate::random::Random) -> Self {
            inputs::tricky(size, random)
        }

        fn corners() -> Vec<$crate::definition::Corner<Self>> {
            inputs::corners()
        }

        fn smaller(&self) -> impl Iterator<Item = Self> {
            inputs::smaller(self)
        }
    };
}
pub(crate) use from_this_folder;
