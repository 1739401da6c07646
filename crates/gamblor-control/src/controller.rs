//! When to plan, and what to do when that fails.

use jiff::{SignedDuration, Timestamp};

use crate::actor::{Actor, Status};
use crate::client::HomeAssistant;
use crate::clock::Clock;
use crate::devices::Devices;
use crate::error::{Error, ErrorKind, Result};
use crate::schedule::Schedule;

/// The wait after a first failure. It doubles with each further one, up to `LONGEST_RETRY`.
const FIRST_RETRY: SignedDuration = SignedDuration::from_secs(2);
const LONGEST_RETRY: SignedDuration = SignedDuration::from_secs(60);

/// Makes schedules from what Home Assistant says.
pub trait Planner {
    /// The best schedule from now on.
    fn plan(&mut self, now: Timestamp) -> Result<Schedule>;

    /// A schedule for when there is no plan: each load gets what it is owed as soon as it may.
    fn fall_back(&mut self, now: Timestamp) -> Schedule;

    /// Whether what a load needs has changed since it was last read.
    fn has_news(&mut self) -> Result<bool>;

    /// Whether a load needs more than it did for the last plan, which then no longer serves.
    fn has_outgrown_plan(&self) -> bool;
}

/// Runs a site. A *round* is to plan, to publish the sensors, and to act.
pub struct Controller<'a> {
    planner: &'a mut dyn Planner,
    actor: Actor<'a>,
    /// How often it looks for a change in a load's need.
    poll: SignedDuration,
    schedule: Schedule,
    /// Whether `schedule` came from [`Planner::plan`].
    has_plan: bool,
    status: Status,
    /// Whether a round has got as far as acting. Until then, a mistake ends the run.
    has_started: bool,
}

impl<'a> Controller<'a> {
    /// A controller that has done nothing yet. It gives `log` a line for each deed and each change of status.
    pub fn new(
        home: &'a HomeAssistant,
        planner: &'a mut dyn Planner,
        devices: Devices,
        poll: SignedDuration,
        log: impl FnMut(Timestamp, &str) + 'a,
    ) -> Self {
        Self {
            planner,
            actor: Actor::new(home, devices, Box::new(log)),
            poll,
            schedule: Schedule::default(),
            has_plan: false,
            status: Status::default(),
            has_started: false,
        }
    }

    /// Whether it changes nothing in Home Assistant, and only logs what it would do.
    #[must_use]
    pub fn dry_run(mut self, is_dry_run: bool) -> Self {
        self.actor.is_dry_run = is_dry_run;
        self
    }

    /// Does rounds until the clock breaks off. It fails only for a mistake that it finds before it has acted.
    pub fn run(&mut self, clock: &mut dyn Clock) -> Result<()> {
        let mut retry = FIRST_RETRY;
        let mut last_failure = None;
        loop {
            let now = clock.now();
            let outcome = self.round(now);
            let mut next_round = self.schedule.next_event(now).unwrap_or(now + LONGEST_RETRY);
            match outcome {
                Ok(()) => {
                    retry = FIRST_RETRY;
                    last_failure = None;
                }
                Err(error) if error.kind == ErrorKind::Mistake && !self.has_started => return Err(error),
                Err(error) => {
                    // The status has logged a failure to plan, and one failure is logged once.
                    if last_failure.as_ref() != Some(&error) && error.message != self.status.message {
                        (self.actor.log)(now, &format!("{error}; trying again"));
                    }
                    // The same readings would give no plan again, so that waits for the next step or for news.
                    if error.kind != ErrorKind::NoPlan {
                        next_round = next_round.min(clock.now() + retry);
                        retry = LONGEST_RETRY.min(retry * 2);
                    }
                    last_failure = Some(error);
                }
            }
            if !self.wait_for(next_round, clock) {
                return Ok(());
            }
        }
    }

    /// Waits until the next round is due, or there is a reason to do it sooner. Returns false if it is to stop.
    fn wait_for(&mut self, next_round: Timestamp, clock: &mut dyn Clock) -> bool {
        loop {
            let began = clock.now();
            if clock.wait_until(next_round.min(began + self.poll)).is_break() {
                return false;
            }
            // A clock that was set back is a reason too. If a look fails, the round will say why.
            let is_due = !(began..next_round).contains(&clock.now());
            if is_due || self.planner.has_news().unwrap_or(true) || self.actor.notice_restart().unwrap_or(true) {
                return true;
            }
        }
    }

    /// Plans, publishes and acts. If it cannot plan, it acts on the last plan or falls back, and then gives the error.
    pub fn round(&mut self, now: Timestamp) -> Result<()> {
        if !self.has_started {
            self.actor.prepare()?;
        }
        let planned = self.update_schedule(now);
        let published = match &planned {
            Err(error) if self.prevents_start(error) => return planned,
            _ => self.actor.notice_restart().and_then(|_| self.actor.publish(&self.schedule, &self.status, now)),
        };
        if published.as_ref().is_err_and(|error| self.prevents_start(error)) {
            return published;
        }
        self.has_started = true;
        let followed = self.actor.follow(&self.schedule, now);
        followed.and(published).and(planned)
    }

    /// Nothing is switched until Home Assistant has answered everything once, and so has shown any mistake.
    fn prevents_start(&self, error: &Error) -> bool {
        error.kind != ErrorKind::NoPlan && !self.has_started
    }

    fn update_schedule(&mut self, now: Timestamp) -> Result<()> {
        let error = match self.planner.plan(now) {
            Ok(schedule) => {
                let state = if schedule.warnings.is_empty() { "ok" } else { "warning" };
                self.set_status(state, schedule.warnings.join("; "), now);
                self.schedule = schedule;
                self.has_plan = true;
                return Ok(());
            }
            Err(error) if self.prevents_start(&error) => return Err(error),
            Err(error) => error,
        };
        self.has_plan &= !self.schedule.has_run_out(now) && !self.planner.has_outgrown_plan();
        if !self.has_plan {
            self.schedule = self.planner.fall_back(now);
        }
        self.set_status(if self.has_plan { "old plan" } else { "no plan" }, error.message.clone(), now);
        Err(error)
    }

    fn set_status(&mut self, state: &'static str, message: String, now: Timestamp) {
        let status = Status { state, message };
        if status != self.status {
            let separator = if status.message.is_empty() { "" } else { ": " };
            (self.actor.log)(now, &format!("status {state}{separator}{}", status.message));
            self.status = status;
        }
    }

    /// Turns off each switch that it turned on, and tells the battery to follow the house.
    pub fn stop(&mut self, now: Timestamp) -> Result<()> {
        if !self.has_started {
            return Ok(());
        }
        let released = self.actor.release(now);
        self.set_status("stopped", String::new(), now);
        released.and(self.actor.publish(&Schedule::default(), &self.status, now))
    }
}
