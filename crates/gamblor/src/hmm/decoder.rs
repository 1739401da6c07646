//! The decoder. Each of its questions has a file of its own.

use std::fmt;
use std::sync::Arc;

use bytesize::ByteSize;

use super::automaton::{Automaton, AutomatonCache};
use super::chain::Chain;
use super::error::{DecodeError, Result};
use super::short::ShortDecoder;
use crate::Resources;
use crate::message::{counted, listed};

/// A checked [`Model`](super::Model), ready for any number of sequences, from any number of threads. It is cheap to
/// clone.
///
/// It finds the structure of the transitions for itself: a band or other diagonals, one score for most pairs, few
/// transitions, or none of those.
#[derive(Clone)]
pub struct Decoder {
    pub(super) chain: Arc<Chain>,
    pub(super) short: Option<Arc<ShortDecoder>>,
    automata: Arc<AutomatonCache>,
    pub(super) resources: Resources,
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("states", &self.states()).finish_non_exhaustive()
    }
}

impl Decoder {
    pub(super) fn new(chain: Chain, resources: Resources) -> Self {
        let short = ShortDecoder::new(&chain).map(Arc::new);
        Self { chain: Arc::new(chain), short, automata: Arc::default(), resources }
    }

    /// How many states the model has.
    pub fn states(&self) -> usize {
        self.chain.states
    }

    /// Checks every matrix of a stack now, rather than when a step needs it.
    ///
    /// # Errors
    /// If one holds NaN or +∞.
    pub fn check_matrices(&self) -> Result<()> {
        self.chain.transitions.stack().map_or(Ok(()), |stack| stack.any_matrix(|_| false).map(drop))
    }

    /// The automaton for a sequence of this many steps, or for a stream.
    pub(super) fn automaton(&self, steps: Option<usize>) -> Result<Arc<Automaton>> {
        self.automata.get(&self.chain, steps, &self.resources).map_err(|bytes| self.too_large(steps, bytes))
    }

    pub(super) fn too_large(&self, steps: Option<usize>, bytes: u64) -> DecodeError {
        let length = steps.map_or("a stream".to_owned(), |steps| counted(steps, "step"));
        let states = counted(self.states(), "state");
        let advice = match self.chain.constraints.names() {
            rules if rules.is_empty() => String::new(),
            rules => format!("the work is multiplied by {}; loosen that, or ", quoted(rules)),
        };
        DecodeError::TooLarge(format!(
            "decoding {length} of {states} needs about {} of memory, but {} is at hand: {advice}raise `memory`",
            ByteSize(bytes),
            ByteSize(self.resources.budget())
        ))
    }

    /// Says that no path gets past a step. It blames the model's limits, and the `other_rules` that were given.
    pub(super) fn no_path_message(&self, mut other_rules: Vec<&'static str>, step: usize) -> String {
        other_rules.extend(self.chain.constraints.names());
        if other_rules.is_empty() {
            return format!("no sequence of states is possible: no path gets past step {step}");
        }
        format!("no possible sequence of states obeys {}: no path gets past step {step}", quoted(other_rules))
    }
}

fn quoted(names: Vec<&str>) -> String {
    listed(names.into_iter().map(|name| format!("`{name}`")))
}
