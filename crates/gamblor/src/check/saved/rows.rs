//! Gathering the steps of a saved route, whichever format they came in.

use crate::check::given::GivenPlan;
use crate::{Error, Message, PlaceName, Result, Step};

/// One step of a saved route, as text. An empty cell and a null are both `""`, and an absent one is `None`.
pub(super) struct SavedRow<'a> {
    pub(super) step: Option<&'a str>,
    pub(super) place: &'a str,
    pub(super) playing: Option<&'a str>,
    pub(super) window: Option<&'a str>,
    pub(super) share: Option<&'a str>,
    /// Whether it has the running total, as the steps that gamblor saves do and hand-made ones seldom do.
    pub(super) has_running: bool,
}

/// A route that is being read. It keeps both accounts of its windows until it is known which one counts.
#[derive(Default)]
pub(super) struct Rows {
    count: usize,
    /// The route, with the windows that `window` gives.
    plan: GivenPlan,
    last_window: String,
    by_playing: GivenPlan,
    says_when: bool,
    /// Whether some played step has no share.
    lacks_a_share: bool,
    first_disagreement: Option<Step>,
    /// What is wrong with the first `playing` that is no word for true or false.
    unread_playing: Option<String>,
}

impl Rows {
    /// Takes the next step, or says what is wrong with it.
    pub(super) fn push(&mut self, row: SavedRow) -> Result<(), String> {
        let step = Step(self.count);
        self.count += 1;
        self.check_number(step, row.step)?;
        self.plan.extend_route((!row.place.trim().is_empty()).then(|| PlaceName::from(row.place)));
        self.plan.predates_shares |= row.has_running && row.share.is_none();

        let playing = self.read_playing(&row)?;
        if playing == Some(true) {
            self.by_playing.play(step, true);
        }
        let window = row.window.map(str::trim).filter(|window| !is_nothing(window));
        if let Some(window) = window {
            self.add_to_window(step, window)?;
        }
        if window.is_some() || playing == Some(true) {
            self.read_share(step, row.share)?;
        }
        self.says_when |= row.playing.or(row.window).is_some();
        if playing.is_some_and(|playing| playing != window.is_some()) {
            self.first_disagreement.get_or_insert(step);
        }
        Ok(())
    }

    /// Steps may count from 0 or from 1, and must come in order.
    fn check_number(&mut self, step: Step, stated: Option<&str>) -> Result<(), String> {
        let Some(stated) = stated.map(str::trim).filter(|stated| !stated.is_empty()) else { return Ok(()) };
        self.plan.is_numbered = true;
        self.plan.from_zero |= step.0 == 0 && stated.parse() == Ok(0.0);
        let expected = step.0 + usize::from(!self.plan.from_zero);
        if stated.parse() != Ok(expected as f64) {
            return Err(format!("expected step {expected}, got \"{stated}\"; a plan has each step once, in order"));
        }
        Ok(())
    }

    /// A spreadsheet writes true and false in its own language, which does no harm beside `window`.
    fn read_playing(&mut self, row: &SavedRow) -> Result<Option<bool>, String> {
        match row.playing.map(truth).transpose() {
            Err(fault) if row.window.is_some() => {
                self.unread_playing.get_or_insert(fault);
                Ok(None)
            }
            playing => playing,
        }
    }

    fn add_to_window(&mut self, step: Step, window: &str) -> Result<(), String> {
        let number: f64 =
            window.parse().map_err(|_| format!("`window` is \"{window}\", but must be a number or empty"))?;
        let last = self.last_window.parse::<f64>();
        if number == 0.0 && matches!(last, Ok(last) if last > 0.0) {
            let last = &self.last_window;
            return Err(format!("window 0 follows window {last}; leave `window` empty on a step that is not played"));
        }
        self.plan.play(step, last == Ok(number));
        window.clone_into(&mut self.last_window);
        Ok(())
    }

    /// For a played step. Someone who makes a step played by hand leaves its share at 0, so that counts as no share.
    fn read_share(&mut self, step: Step, cell: Option<&str>) -> Result<(), String> {
        let cell = cell.map(str::trim).filter(|cell| !is_nothing(cell)).unwrap_or("0");
        // A share has no thousands, so a comma is a decimal mark.
        let share = cell.replace(',', ".").parse::<f64>().ok().filter(|share| (0.0..=1.0).contains(share));
        match share.ok_or_else(|| format!("`share` is \"{cell}\", but must be a number from 0 to 1"))? {
            0.0 => self.lacks_a_share = true,
            1.0 => {}
            share => self.plan.shares.push((step, share)),
        }
        Ok(())
    }

    pub(super) fn into_plan(self) -> Result<GivenPlan> {
        let mut plan = GivenPlan { has_every_share: !self.lacks_a_share, ..self.plan };
        if self.count == 0 {
            return Err(Error::input("the plan has no steps"));
        }
        if !self.says_when {
            return Err(Error::input("the plan does not say when it plays: give each step `playing` or `window`"));
        }
        if plan.windows.is_empty() {
            if let Some(fault) = self.unread_playing {
                return Err(Error::input(fault));
            }
            plan.windows = self.by_playing.windows;
            plan.flags = Some(self.count);
        } else if let Some(step) = self.first_disagreement {
            plan.notes.push(Message::new(|shell| {
                format!(
                    "the plan's `playing` and `window` disagree, first on step {}; `window` counts",
                    shell.step(step)
                )
            }));
        }
        Ok(plan)
    }
}

pub(in crate::check) fn is_nothing(cell: &str) -> bool {
    ["", "-", "null", "na", "nan", "none"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn truth(cell: &str) -> Result<bool, String> {
    let is_one_of = |words: [&str; 3]| words.iter().any(|word| cell.trim().eq_ignore_ascii_case(word));
    if is_one_of(["true", "yes", "1"]) {
        Ok(true)
    } else if is_one_of(["false", "no", "0"]) || is_nothing(cell.trim()) {
        Ok(false)
    } else {
        Err(format!("`playing` is \"{cell}\", but must be true or false, yes or no, or 1 or 0"))
    }
}
