//! The view of a problem's case that hides its types.

use std::fmt::Display;
use std::sync::Arc;

use crate::Error;
use crate::approach::Work;
use crate::definition::Definition;
use crate::estimate::Estimate;
use crate::workings::Workings;

pub(crate) type SharedCase = Arc<dyn AnyCase>;

/// A case of any problem. Approaches and mistakes are given by their positions in the [`Definition`]'s lists.
pub(crate) trait AnyCase: Display + Send + Sync {
    fn estimate(&self, approach: usize) -> Estimate;
    /// The answer, and if asked for, its witness and the approach's workings.
    fn solve(&self, approach: usize, explain: bool, work: &mut Work) -> (String, Option<String>);
    /// The witness of the fastest approach's answer.
    fn proof(&self) -> String;
    fn twin(&self) -> Option<(SharedCase, &'static str)>;
    fn misshapen(&self, given: &str) -> Option<&'static str>;
    fn exact(&self) -> Result<SharedCase, Error>;
    fn notes(&self) -> Vec<String>;
    fn shrunk(&self) -> Box<dyn Iterator<Item = SharedCase> + '_>;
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
        let approach = &Case::APPROACHES[approach];
        work.workings = explain.then(Workings::default);
        let answer = (approach.run)(self, work);
        let explanation = work.workings.take().map(|workings| {
            let witness =
                Case::is_witness_for(approach.name).then(|| format!("{}\n", self.witness(&answer).trim_end()));
            witness.unwrap_or_default() + &workings.into_text()
        });
        (answer.to_string(), explanation)
    }

    fn proof(&self) -> String {
        self.witness(&Case::APPROACHES[Case::APPROACHES.len() - 1].answer(self))
    }

    fn twin(&self) -> Option<(SharedCase, &'static str)> {
        self.without_pitfall().map(|(twin, hint)| (Arc::new(twin) as SharedCase, hint))
    }

    fn misshapen(&self, given: &str) -> Option<&'static str> {
        self.misread(given)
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
        Case::gist(one) == Case::gist(other)
    }
}
