//! The message that names a conflict.

use super::conflict::{Conflict, Stated};
use super::distance::distance;
use crate::message::{counted, listed};
use crate::planner::rules::CONSTRAINTS;
use crate::problem::{Period, beginning};
use crate::{Error, ErrorKind, Message, Number, Place, Problem, Shell, Short, Step};

/// The error for a problem that has no legal plan.
pub(in crate::planner) fn no_legal_plan(problem: &Problem) -> Error {
    match Conflict::find(problem) {
        Ok(conflict) => {
            let reason = Reason::new(problem, &conflict);
            Error::new(ErrorKind::NoLegalPlan, Message::new(|shell| reason.text(shell)))
        }
        Err(error) => error,
    }
}

/// A step, and the places that a rule allows on it.
struct Stop {
    step: Step,
    places: Vec<Place>,
}

/// Two stops that conflict, and the fewest steps between them if there is any way.
struct Journey {
    from: Stop,
    to: Stop,
    distance: Option<usize>,
}

struct Reason<'a> {
    problem: &'a Problem,
    conflict: &'a Conflict,
    /// The period that misses a minimum, if periods were asked for and that is the cause.
    period: Option<&'a Period>,
    journey: Option<Journey>,
}

impl<'a> Reason<'a> {
    fn new(problem: &'a Problem, conflict: &'a Conflict) -> Self {
        let is_minimum = |rule: &Stated| matches!(*rule, Stated::Counted(index) if CONSTRAINTS[index].is_minimum);
        let misses_a_minimum = conflict.rules.must_play() && conflict.stated.iter().any(is_minimum);
        let period = conflict.rules.periods.last().filter(|_| problem.rules.per.is_some() && misses_a_minimum);
        let journey = match conflict.stated[..] {
            [first, second] => stop(problem, first).zip(stop(problem, second)),
            _ => None,
        };
        let journey =
            journey.map(|(from, to)| Journey { distance: distance(problem, &from.places, &to.places), from, to });
        Self { problem, conflict, period, journey }
    }

    fn text(&self, shell: Shell) -> String {
        let cause = self.journey.as_ref().and_then(|journey| self.too_far(journey, shell));
        let cause = cause.unwrap_or_else(|| self.cause(shell));
        let when =
            self.period.map(|period| format!("in the period from {}, ", beginning(period, &self.problem.table, shell)));
        format!("no plan is legal: {}{cause}{}", when.unwrap_or_default(), self.advice(shell))
    }

    fn stated(&self, shell: Shell) -> String {
        listed(self.conflict.stated.iter().map(|&rule| spelling(self.problem, rule, shell)))
    }

    fn cause(&self, shell: Shell) -> String {
        let rules = &self.conflict.rules;
        let steps = self.period.map_or(rules.steps(), |period| period.steps.len());
        let all_steps = counted(steps, "step");
        let stated = self.stated(shell);
        if let [Stated::Counted(index)] = self.conflict.stated[..]
            && let Some(why) = CONSTRAINTS[index].why_it_blocks_alone
        {
            return format!("{stated} {}", why(rules, steps));
        }
        match self.conflict.stated[..] {
            [] => format!("no route lasts {all_steps}, as staying is forbidden wherever the edges lead"),
            [_] => format!("no route of {all_steps} obeys {stated}"),
            [_, _] => format!("{stated} cannot hold together in {all_steps}, though either can alone"),
            ref all => {
                format!("{stated} cannot hold together in {all_steps}, though any {} of them can", all.len() - 1)
            }
        }
    }

    /// `None` if there is time enough for the journey, so that the distance is not the cause.
    fn too_far(&self, Journey { from, to, distance }: &Journey, shell: Shell) -> Option<String> {
        let stated = self.stated(shell);
        let step = shell.step(to.step);
        if from.step == to.step {
            return Some(format!("{stated} put the route in two places on step {step}"));
        }
        let unit = if self.problem.network.longest_duration() > 1 { "step" } else { "move" };
        let how_far = match *distance {
            None => "has no way there".to_owned(),
            Some(needed) if needed > to.step.0 - from.step.0 => format!("is {} away", counted(needed, unit)),
            Some(_) => return None,
        };
        let origin = match self.conflict.stated[0] {
            Stated::Start if from.places.len() > 1 => "the nearest start".to_owned(),
            Stated::Start => format!("the start, {},", self.names(from)),
            _ => format!("{}, where it is on step {},", self.names(from), shell.step(from.step)),
        };
        Some(format!("no route reaches {} by step {step}: {origin} {how_far} ({stated})", self.names(to)))
    }

    fn names(&self, stop: &Stop) -> String {
        Vec::from_iter(stop.places.iter().map(|&place| self.problem.table.places.name(place))).join(" or ")
    }

    /// The options that would give a plan all the same, each after a semicolon.
    fn advice(&self, shell: Shell) -> String {
        let rules = &self.conflict.rules;
        let blames_amount = |&rule: &Stated| {
            let spelt = Some(spelling(self.problem, rule, shell));
            ["quota", "energy"].iter().any(|option| self.problem.rules.spelling(option, shell) == spelt)
        };
        let is_a_load = self.problem.resolved.meter.is_some() || self.period.is_some();
        let may_fill =
            rules.amount.least > Number::ZERO && !rules.fills && self.conflict.stated.iter().any(blames_amount);
        let skip = shell.setting("short", "skip");
        let mut advice = match self.problem.rules.short {
            _ if self.period.is_none() || self.conflict.stated.contains(&Stated::MaxPrice) => String::new(),
            Some(Short::Skip) => format!("; {skip} passes over only the periods with too few open steps"),
            _ => format!("; {skip} passes over a period with too few open steps"),
        };
        if is_a_load && may_fill {
            advice += &format!("; {} plays as much as fits", shell.setting("short", "fill"));
        }
        advice
    }
}

/// When and where a rule puts the route, if it is of that kind.
fn stop(problem: &Problem, rule: Stated) -> Option<Stop> {
    match rule {
        Stated::Start => Some(Stop { step: Step(0), places: problem.resolved.start.clone()? }),
        Stated::Pin(step, place) => Some(Stop { step, places: vec![place] }),
        Stated::End => Some(Stop { step: Step(problem.table.steps() - 1), places: problem.resolved.end.clone()? }),
        Stated::Counted(_) | Stated::MaxPrice => None,
    }
}

/// The rule as the user stated it.
fn spelling(problem: &Problem, rule: Stated, shell: Shell) -> String {
    let name = |place: Place| problem.table.places.name(place);
    let at_places = |option: &str| {
        let places = stop(problem, rule).map(|stop| stop.places).unwrap_or_default();
        Vec::from_iter(places.into_iter().map(|place| shell.setting(option, name(place)))).join(" ")
    };
    match rule {
        Stated::Start if problem.rules.start.is_empty() => format!("the puzzle's default {}", at_places("start")),
        Stated::Start => at_places("start"),
        Stated::End => at_places("end"),
        Stated::Pin(step, place) => shell.setting("pin", format!("{}={}", shell.step(step), name(place))),
        Stated::Counted(index) => (CONSTRAINTS[index].spelling)(problem, shell).unwrap_or_default(),
        Stated::MaxPrice => problem.rules.spelling("max-price", shell).unwrap_or_default(),
    }
}
