//! What an approach would need, worked out before it starts.

const MOST_STEPS: f64 = 2e9;
const MOST_BYTES: f64 = 1e9;
/// Shallow enough for the smallest stack that a thread gets by default, in an unoptimised build.
const MOST_DEPTH: f64 = 2500.0;

/// Upper bounds on an approach's needs. They are floats because only their magnitude matters, and it may be infinite.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Estimate {
    steps: f64,
    bytes: f64,
    depth: f64,
}

impl Estimate {
    /// A step is a turn of an inner loop: a few nanoseconds.
    pub(crate) fn steps(steps: f64) -> Self {
        Self { steps, ..Self::default() }
    }

    pub(crate) fn bytes(self, bytes: f64) -> Self {
        Self { bytes, ..self }
    }

    /// Every approach that recurses states its depth, which is why none can overflow the stack.
    pub(crate) fn depth(self, depth: f64) -> Self {
        Self { depth, ..self }
    }

    /// One case after another: the time adds up, and the memory is used again.
    pub(crate) fn then(self, next: Self) -> Self {
        Self { steps: self.steps + next.steps, bytes: self.bytes.max(next.bytes), depth: self.depth.max(next.depth) }
    }

    /// The need that is over its limit, as the rest of a sentence that begins with the approach's name.
    pub(crate) fn excess(self) -> Option<String> {
        if self.steps > MOST_STEPS {
            Some(format!("would take {} steps, and the limit is {}", rounded_up(self.steps), rounded(MOST_STEPS)))
        } else if self.bytes > MOST_BYTES {
            Some(format!("would need {} GB, and the limit is {} GB", rounded_up(self.bytes / 1e9), MOST_BYTES / 1e9))
        } else if self.depth > MOST_DEPTH {
            Some(format!("would recurse {} calls deep, and the limit is {MOST_DEPTH}", rounded_up(self.depth)))
        } else {
            None
        }
    }
}

/// The number of ways to choose `k` of `n`, roughly.
pub(crate) fn binomial(n: u64, k: u64) -> f64 {
    let mut ways = 1.0_f64;
    // Each factor is at least 2, so this ends within about a thousand turns.
    for taken in 0..k.min(n - k) {
        ways *= (n - taken) as f64 / (taken + 1) as f64;
        if ways.is_infinite() {
            break;
        }
    }
    ways
}

/// Rounds up to two digits, so that a need just over its limit does not print as the limit.
fn rounded_up(figure: f64) -> String {
    let unit = 10_f64.powi(figure.log10() as i32 - 1);
    let figure = (figure / unit).ceil() * unit;
    if figure.is_finite() { format!("up to {}", rounded(figure)) } else { "over 10^308".to_owned() }
}

fn rounded(figure: f64) -> String {
    let text = if figure < 1e6 { format!("{figure:.1}") } else { format!("{figure:.1e}").replace('e', "×10^") };
    text.replace(".0", "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_need_that_is_over_its_limit_is_named() {
        let excess = |estimate: Estimate| estimate.excess().unwrap();
        let quick = Estimate::steps(1.5e9);
        assert_eq!(quick.excess(), None);
        assert_eq!(excess(quick.then(quick)), "would take up to 3×10^9 steps, and the limit is 2×10^9");
        assert!(excess(Estimate::steps(2.001e9)).starts_with("would take up to 2.1×10^9 steps"));
        assert_eq!(excess(quick.bytes(2.5e9)), "would need up to 2.5 GB, and the limit is 1 GB");
        assert_eq!(excess(quick.depth(9000.0)), "would recurse up to 9000 calls deep, and the limit is 2500");
        assert!(excess(Estimate::steps(binomial(u64::MAX, u64::MAX / 2))).contains("over 10^308"));
    }
}
