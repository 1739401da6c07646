//! The textbook Viterbi loop, for a sequence so short that preparing the kernel would take longer than decoding it.

use gamblor_kernel::Ties;

use super::chain::Chain;
use super::logarithms::{IMPOSSIBLE, are_ordinary};
use super::sequences::Sequences;
use super::storage::Storage;

const MOST_STATES: usize = 8;
const MOST_STEPS: usize = 64;

/// A small model without rules.
pub(super) struct ShortDecoder {
    /// The score of each transition, by source and then by target.
    transitions: [[f64; MOST_STATES]; MOST_STATES],
}

impl ShortDecoder {
    pub(super) fn new(chain: &Chain) -> Option<Self> {
        let is_plain =
            chain.transitions.stack().is_none() && chain.emission.is_none() && chain.ties == Ties::LowestPlace;
        if !is_plain || chain.states > MOST_STATES || !chain.constraints.names().is_empty() {
            return None;
        }
        let mut transitions = [[IMPOSSIBLE; MOST_STATES]; MOST_STATES];
        for (from, row) in transitions.iter_mut().enumerate().take(chain.states) {
            for (to, score) in row.iter_mut().enumerate().take(chain.states) {
                *score = chain.transitions.score(from, to);
            }
        }
        Some(Self { transitions })
    }

    /// The best score and path, in the very sums that the kernel makes. Gives `None` for all that needs more care: a
    /// batch, a rule, a wrong shape, an unusual score, or no possible path.
    pub(super) fn best_path(&self, chain: &Chain, sequence: &Sequences) -> Option<(f64, Vec<i32>)> {
        let table = sequence.table;
        let is_plain = !sequence.is_batch() && !sequence.has_gates() && sequence.transition_index.is_none();
        let fits = table.columns == chain.states && (1..=MOST_STEPS).contains(&table.rows);
        if !is_plain || !fits || matches!(table.storage, Storage::Source(_)) {
            return None;
        }
        table.check_shape("log_prob").ok()?;
        let scores = table.read(0..table.rows).ok()?;
        if !are_ordinary(&scores) {
            return None;
        }
        let mut totals = [[IMPOSSIBLE; MOST_STATES]; MOST_STEPS];
        self.forward(chain, &scores, &mut totals);
        self.trace_back(chain, &totals[..table.rows])
    }

    fn forward(&self, chain: &Chain, scores: &[f64], totals: &mut [[f64; MOST_STATES]]) {
        let mut arrived = [IMPOSSIBLE; MOST_STATES];
        arrived[..chain.states].copy_from_slice(&chain.begin);
        for (row, totals) in scores.chunks_exact(chain.states).zip(totals) {
            let mut next = [IMPOSSIBLE; MOST_STATES];
            for (((total, arrived), score), transitions) in
                totals.iter_mut().zip(arrived).zip(row).zip(&self.transitions)
            {
                *total = arrived + score;
                for (best, transition) in next.iter_mut().zip(transitions) {
                    let brought = *total + transition;
                    *best = if brought > *best { brought } else { *best };
                }
            }
            arrived = next;
        }
    }

    fn trace_back(&self, chain: &Chain, totals: &[[f64; MOST_STATES]]) -> Option<(f64, Vec<i32>)> {
        let (last, earlier) = totals.split_last()?;
        let (mut state, score) = first_best((0..chain.states).map(|state| last[state] + chain.end_score(state)));
        let mut path = vec![state as i32; totals.len()];
        for (totals, entry) in earlier.iter().zip(&mut path).rev() {
            state = first_best((0..chain.states).map(|from| totals[from] + self.transitions[from][state])).0;
            *entry = state as i32;
        }
        (score > IMPOSSIBLE).then_some((score, path))
    }
}

/// The position and value of the first greatest score.
fn first_best(scores: impl Iterator<Item = f64>) -> (usize, f64) {
    scores.enumerate().fold((0, IMPOSSIBLE), |best, next| std::hint::select_unpredictable(next.1 > best.1, next, best))
}
