//! A plan as someone states it, before it is known to be legal.

use crate::{Error, Message, Place, PlaceName, Result, Step, Window};

/// A saved or hand-made plan, for [`Problem::check`](crate::Problem::check) to score. It need not be legal.
///
/// ```
/// use gamblor::{Edges, GivenPlan, Problem, Rules, Table};
///
/// let rewards = Table::from_rows([[5, 1], [1, 2], [1, 7]])?;
/// let problem = Problem::new(&rewards, &Edges::line(), &Rules::new())?;
///
/// let mine = problem.check(&GivenPlan::from_playing(["2", "2", "2"].map(Some), [false, true, true]))?;
/// assert_eq!(mine.total(), 9.into());
/// assert_eq!(mine.shortfall()?, 5.into());
/// # Ok::<(), gamblor::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GivenPlan {
    /// The route, as runs of steps: where, or `None` in transit, and for how many steps.
    pub(super) runs: Vec<(Option<PlaceName>, usize)>,
    pub(super) windows: Vec<Window>,
    /// The steps that are played for less than the whole, in order, with their shares.
    pub(super) shares: Vec<(Step, f64)>,
    /// Whether every played step states its share. If not, a remainder may be left for the checker to place.
    pub(super) has_every_share: bool,
    /// Whether gamblor saved it with no shares, as it did before it counted parts of steps.
    pub(super) predates_shares: bool,
    /// How many steps say whether they are played, if the windows were given that way.
    pub(super) flags: Option<usize>,
    /// The file that states it, for messages.
    pub(super) file: Option<String>,
    /// Whether its names may be spelt as our CSV spells them.
    pub(super) is_csv: bool,
    /// Whether it numbers its steps from 0, as a data frame does.
    pub(super) from_zero: bool,
    /// Whether it numbers its steps at all.
    pub(super) is_numbered: bool,
    pub(super) notes: Vec<Message>,
}

impl GivenPlan {
    /// A route, with a place or `None` (in transit) for each step, and its windows.
    pub fn new<P: Into<PlaceName>>(
        route: impl IntoIterator<Item = Option<P>>,
        windows: impl IntoIterator<Item = Window>,
    ) -> Self {
        let mut plan = Self { windows: windows.into_iter().collect(), ..Self::default() };
        plan.windows.sort();
        route.into_iter().for_each(|place| plan.extend_route(place.map(P::into)));
        plan
    }

    /// A route, and whether each step is played. Each unbroken run of played steps is a window.
    pub fn from_playing<P: Into<PlaceName>>(
        route: impl IntoIterator<Item = Option<P>>,
        playing: impl IntoIterator<Item = bool>,
    ) -> Self {
        let mut plan = Self::new(route, []);
        let mut flags = 0;
        for played in playing {
            if played {
                plan.play(Step(flags), true);
            }
            flags += 1;
        }
        Self { flags: Some(flags), ..plan }
    }

    /// Says for how much of each step it plays. Shares of steps outside its windows mean nothing.
    ///
    /// Without shares, each period's last played step is cut short if the period would otherwise play too much. Someone
    /// who makes a step played by hand leaves its share at 0, so that counts as no share.
    ///
    /// # Errors
    /// If a share is not from 0 to 1.
    pub fn with_shares(mut self, shares: impl IntoIterator<Item = f64>) -> Result<Self> {
        let shares = Vec::from_iter(shares);
        let mut played = self.windows.iter().flat_map(|window| window.first.0..=window.last.0);
        let has_every_share = played.all(|step| shares.get(step).is_some_and(|&share| share != 0.0));
        let shares = (0..).map(Step).zip(shares);
        self.shares = shares.filter(|&(_, share)| share != 1.0 && share != 0.0).collect();
        if let Some((step, share)) = self.shares.iter().find(|(_, share)| !(0.0..1.0).contains(share)) {
            return Err(Error::worded(|shell| {
                format!("step {} has the share {share}, which is not from 0 to 1", shell.step(*step))
            }));
        }
        Ok(Self { has_every_share, ..self })
    }

    /// Takes the numbers that name a saved plan's places for their positions among this many, counted as its steps are.
    ///
    /// # Errors
    /// If a number is no such position.
    pub fn by_position(mut self, places: usize) -> Result<Self> {
        let first = usize::from(!self.from_zero);
        for (place, _) in &mut self.runs {
            let Some(PlaceName::Name(name)) = place else { continue };
            let Ok(number) = name.trim().trim_end_matches(".0").parse::<usize>() else { continue };
            let Some(position) = number.checked_sub(first).filter(|&position| position < places) else {
                let last = first + places - 1;
                return Err(Error::input(format!(
                    "the plan has no place \"{name}\": its places count from {first} to {last}"
                )));
            };
            *place = Some(Place(position).into());
        }
        self.notes.extend((self.from_zero || !self.is_numbered).then(|| {
            format!("the saved plan has no \"step\" that counts from 1; its places are taken to count from {first}")
                .into()
        }));
        Ok(self)
    }

    pub(super) fn extend_route(&mut self, place: Option<PlaceName>) {
        match self.runs.last_mut() {
            Some((last, steps)) if *last == place => *steps += 1,
            _ => self.runs.push((place, 1)),
        }
    }

    /// Plays a step that comes after all those played so far, in the last window if it `may_join` and touches it.
    pub(super) fn play(&mut self, step: Step, may_join: bool) {
        match self.windows.last_mut() {
            Some(window) if may_join && window.last.0 + 1 == step.0 => window.last = step,
            _ => self.windows.push(Window { first: step, last: step }),
        }
    }
}
