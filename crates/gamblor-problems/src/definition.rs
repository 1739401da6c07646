//! What a problem's folder supplies, and the view of it that hides its types.

use std::fmt::Display;
use std::sync::Arc;

use crate::approach::Work;
use crate::estimate::Estimate;
use crate::random::Random;
use crate::reader::Reader;
use crate::{Approach, Error, Size, Technique};

/// How cases are laid out in a problem's input and output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The input is one case.
    Single,
    /// A count, then the cases. Each answer is a line.
    Counted,
    /// The same, and each answer follows `Case #x: `.
    Numbered,
}

#[derive(Debug)]
pub(crate) struct About {
    pub(crate) name: &'static str,
    pub(crate) page: &'static str,
    pub(crate) techniques: &'static [Technique],
    pub(crate) layout: Layout,
    /// The hint that takes a slow solution past the small, the large and the huge inputs.
    pub(crate) speed_hints: [usize; 3],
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

/// A problem, implemented by its `Case`. `Display` writes a case as [`read`](Self::read) reads it.
pub(crate) trait Definition: Display + Sized + Send + Sync + 'static {
    /// `Display` writes it as the judge expects it.
    type Answer: Display + 'static;

    const ABOUT: About;
    /// The most naive first, and the fastest last.
    const APPROACHES: &'static [Approach<Self, Self::Answer>];
    const MISTAKES: &'static [Mistake<Self>];

    fn read(input: &mut Reader) -> Result<Self, Error>;

    /// Lines that let a person check the answer.
    fn witness(&self, answer: &Self::Answer) -> String;

    fn random(size: Size, random: &mut Random) -> Self;

    fn corners() -> Vec<Corner<Self>>;

    /// Valid cases that are strictly simpler than this one, boldest first.
    fn smaller(&self) -> impl Iterator<Item = Self>;

    /// The same case, asking for the whole number in place of a remainder.
    fn exactly(&self) -> Result<Self, Error> {
        Err(Error::Invalid(format!("the answers of {} are always exact", Self::ABOUT.name)))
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

    /// The part of an answer that tells one mistake from another.
    fn gist(answer: &str) -> &str {
        answer
    }
}

pub(crate) type Shared = Arc<dyn AnyCase>;

/// A case of any problem. Approaches and mistakes are given by their positions in the [`Definition`]'s lists.
pub(crate) trait AnyCase: Display + Send + Sync {
    fn estimate(&self, approach: usize) -> Estimate;
    /// The answer, and its witness if asked for.
    fn solve(&self, approach: usize, explain: bool, work: &mut Work) -> (String, Option<String>);
    fn exact(&self) -> Result<Shared, Error>;
    fn notes(&self) -> Vec<String>;
    fn shrunk(&self) -> Box<dyn Iterator<Item = Shared> + '_>;
    fn rescored(&self, right: &str, given: &str) -> Option<Result<(), String>>;
    /// What a mistake prints, or `None` where it would not finish.
    fn mistaken(&self, mistake: usize) -> Option<String>;
    /// Whether two answers are alike enough to come of the same mistake.
    fn alike(&self, one: &str, other: &str) -> bool;
}

impl<Case: Definition> AnyCase for Case {
    fn estimate(&self, approach: usize) -> Estimate {
        (Case::APPROACHES[approach].estimate)(self)
    }

    fn solve(&self, approach: usize, explain: bool, work: &mut Work) -> (String, Option<String>) {
        let answer = (Case::APPROACHES[approach].run)(self, work);
        (answer.to_string(), explain.then(|| self.witness(&answer)))
    }

    fn exact(&self) -> Result<Shared, Error> {
        Ok(Arc::new(self.exactly()?))
    }

    fn notes(&self) -> Vec<String> {
        self.assumptions()
    }

    fn shrunk(&self) -> Box<dyn Iterator<Item = Shared> + '_> {
        Box::new(self.smaller().map(|case| Arc::new(case) as Shared))
    }

    fn rescored(&self, right: &str, given: &str) -> Option<Result<(), String>> {
        self.rescore(right, given)
    }

    fn mistaken(&self, mistake: usize) -> Option<String> {
        (Case::MISTAKES[mistake].answer)(self)
    }

    fn alike(&self, one: &str, other: &str) -> bool {
        Case::gist(one) == Case::gist(other)
    }
}

/// Fills in the parts of a [`Definition`] that the folder's `inputs` and `mistakes` modules supply.
macro_rules! from_this_folder {
    () => {
        const MISTAKES: &'static [$crate::definition::Mistake<Self>] = mistakes::ALL;

        fn random(size: $crate::Size, random: &mut $crate::random::Random) -> Self {
            inputs::random(size, random)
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
