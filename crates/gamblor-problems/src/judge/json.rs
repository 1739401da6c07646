//! A report as JSON, for scripts.

use serde_json::{Value, json};

use super::{Failure, Report, Trial};

/// Bytes of each text that are kept.
const LONGEST: usize = 64 << 10;

impl Report {
    /// The report as one JSON object, with the keys that `docs/judge.md` lists. More may be added.
    pub fn to_json(&self) -> String {
        let report = json!({
            "problem": self.problem.map(|problem| problem.name()),
            "verdict": self.verdict().to_string(),
            "passed": self.accepted(),
            "total": self.total(),
            "sizes_passed": self.sizes_passed.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "tests": self.trials.iter().map(trial).collect::<Vec<_>>(),
            "notes": self.notes,
            "failure": self.failure.as_ref().map(failure),
        });
        format!("{report:#}")
    }
}

fn trial(trial: &Trial) -> Value {
    json!({
        "name": trial.name,
        "size": trial.size.map(|size| size.to_string()),
        "seed": trial.seed,
        "verdict": trial.verdict.to_string(),
        "seconds": trial.time.as_millis() as f64 / 1000.0,
        "memory": trial.memory,
    })
}

fn failure(failure: &Failure) -> Value {
    let cut = |text: &str| text[..text.floor_char_boundary(LONGEST)].to_owned();
    json!({
        "test": failure.test.name,
        "reason": failure.reason,
        "input": cut(&failure.input),
        "shrunk": failure.shrunk,
        "shrinking_stopped_early": failure.shrinking_stopped_early,
        "made_by": failure.made_by,
        "expected": cut(&failure.expected),
        "output": cut(&failure.output),
        "truncated": ([&failure.input, &failure.expected, &failure.output].iter().any(|text| text.len() > LONGEST)),
        "witness": failure.witness,
        "stderr": failure.stderr,
        "status": failure.status,
        "signal": failure.signal,
        "hints": failure.hints,
        "saved": failure.saved.as_ref().and_then(|saved| Some(saved.as_ref().ok()?.to_string_lossy())),
    })
}
