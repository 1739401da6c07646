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
        let (mut plan, mut flags) = (Self::new(route, []), 0);
        for played in playing {
            if played {
                plan.play(Step(flags), true);
            }
            flags += 1;
        }
        Self { flags: Some(flags), ..plan }
    }

    /// Takes the numbers that name a saved plan's places for their positions among this many, counted as its steps are.
    #[doc(hidden)]
    pub fn by_position(mut self, places: usize) -> Result<Self> {
        let first = usize::from(!self.from_zero);
        for (place, _) in &mut self.runs {
            let Some(PlaceName::Name(name)) = place else { continue };
            let Ok(number) = name.trim().trim_end_matches(".0").parse::<usize>() else { continue };
            let wrong =
                || format!("the plan has no place \"{name}\": its places count from {first} to {}", first + places - 1);
            *place = Some(
                Place(number.checked_sub(first).filter(|&at| at < places).ok_or_else(|| Error::input(wrong()))?).into(),
            );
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
