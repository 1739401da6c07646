//! A plan in one line, in the puzzle's terms.

use std::io::Write;

use crate::message::printable;
use crate::{Error, Plan, Result};

/// Writes `winnings = 3, n = 0, m = 2, k = 1, path = [1,2,2]`: the total, the steps before, in and after the window,
/// and the place on each step, which is `-` in transit.
///
/// # Errors
/// [`Input`](crate::ErrorKind::Input) if the plan has more than one window, and those of `out`.
pub fn synopsis(plan: &Plan, mut out: impl Write) -> Result<()> {
    let Some([n, m, k]) = before_in_after(plan) else {
        let windows = plan.windows().len();
        return Err(Error::input(format!(
            "a synopsis holds one window, but the plan has {windows}; write it as text, JSON or CSV"
        )));
    };
    write!(out, "winnings = {}, n = {n}, m = {m}, k = {k}, path = [", plan.total())?;
    let mut written = 0;
    for stay in plan.stays() {
        let name = printable(&plan.problem().table.places.name(stay.place));
        for step in written..=stay.last.0 {
            write!(out, "{}{}", if step == 0 { "" } else { "," }, if step < stay.first.0 { "-" } else { &name })?;
        }
        written = stay.last.0 + 1;
    }
    Ok(writeln!(out, "]")?)
}

/// The puzzle's N, M and K, if there is at most one window.
pub(super) fn before_in_after(plan: &Plan) -> Option<[usize; 3]> {
    let steps = plan.problem().table.steps();
    match plan.windows() {
        [] => Some([steps, 0, 0]),
        [window] => Some([window.first.0, window.length(), steps - 1 - window.last.0]),
        _ => None,
    }
}
