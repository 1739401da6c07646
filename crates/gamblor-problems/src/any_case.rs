//! The view of a problem's case that hides its types.

use std::fmt::Display;
use std::sync::Arc;

use crate::Error;
use crate::approach::Work;
use crate::definition::{Aside, Definition};
use crate::estimate::Estimate;
use crate::workings::Workings;

pub(crate) type SharedCase = Arc<dyn AnyCase>;

/// A case of any problem. Approaches and mistakes are given by their positions in the [`Definition`]'s lists.
pub(crate) trait AnyCase: Display + Send + Sync {
    fn estimate(&self, approach: usize) -> Estimate;
    /// The answer, and if asked for, its witness and the approach's workings.
    fn solve(&self, approach: usize, explain: bool, work: &mut Work) -> (String, Option<String>);
    /// The witness of the fastest approach's answer, for a program that is given these hints.
    fn proof(&self, hints: &[String]) -> String;
    /// See [`Definition::without_pitfall`].
    fn easier(&self) -> Option<(SharedCase, &'static str)>;
    /// See [`Definition::misreading`].
    fn misshapen(&self, given: &str) -> Option<&'static str>;
    /// See [`Definition::exactly`].
    fn exact(&self) -> Result<SharedCase, Error>;
    /// See [`Definition::assumptions`].
    fn notes(&self) -> Vec<String>;
    /// See [`Definition::smaller`].
    fn shrunk(&self) -> Box<dyn Iterator<Item = SharedCase> + '_>;
    /// See [`Definition::rescore`].
    fn rescored(&self, right: &str, given: &str) -> Option<Result<(), String>>;
    /// What a mistake prints, or `None` where it would not finish.
    fn mistaken(&self, mistake: usize) -> Option<String>;
    /// Whether two answers are alike enough to come from the same mistake.
    fn alike(&self, one: &str, other: &str) -> bool;
}

impl<Case: Definition> AnyCase for Case {
    fn estimate(&self, approach: usize) -> Estimate {
        (Case::APPROACHES[approach].estimate)(self)
    }

    fn solve(&self, approach: usize, explain: bool, work: &mut Work) -> (String, Option<String>) {
        let approach = &Case::APPROACHES[approach];
        work.workings = explain.then(Workings::default);
        let answer = (approach.run)(self, work);
        let explanation = work.workings.take().map(|workings| {
            let has_witness = Case::is_witness_for(approach.name);
            let witness = if has_witness { lines(self.witness(&answer), self.aside()) } else { String::new() };
            witness + &workings.into_text()
        });
        (answer.to_string(), explanation)
    }

    fn proof(&self, hints: &[String]) -> String {
        let fastest = &Case::APPROACHES[Case::APPROACHES.len() - 1];
        let aside = self.aside().filter(|aside| hints.iter().any(|hint| hint == aside.for_hint));
        lines(self.witness(&fastest.answer(self)), aside).trim_end().to_owned()
    }

    fn easier(&self) -> Option<(SharedCase, &'static str)> {
        self.without_pitfall().map(|(easier, hint)| (Arc::new(easier) as SharedCase, hint))
    }

    fn misshapen(&self, given: &str) -> Option<&'static str> {
        self.misreading(given)
    }

    fn exact(&self) -> Result<SharedCase, Error> {
        Ok(Arc::new(self.exactly()?))
    }

    fn notes(&self) -> Vec<String> {
        self.assumptions()
    }

    fn shrunk(&self) -> Box<dyn Iterator<Item = SharedCase> + '_> {
        Box::new(self.smaller().map(|case| Arc::new(case) as SharedCase))
    }

    fn rescored(&self, right: &str, given: &str) -> Option<Result<(), String>> {
        self.rescore(right, given)
    }

    fn mistaken(&self, mistake: usize) -> Option<String> {
        (Case::MISTAKES[mistake].answer)(self)
    }

    fn alike(&self, one: &str, other: &str) -> bool {
        Case::key_part(one) == Case::key_part(other)
    }
}

fn lines(witness: String, aside: Option<Aside>) -> String {
    let aside = aside.map(|aside| aside.text + "\n").unwrap_or_default();
    format!("{}\n{aside}", witness.trim_end())
}
