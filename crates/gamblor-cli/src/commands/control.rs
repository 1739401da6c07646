//! `gamblor control`.

use std::path::PathBuf;

use gamblor::site::Site;
use gamblor::{Message, Shell, write};
use gamblor_control::{Controller, SystemClock};
use jiff::Timestamp;

use crate::failure::Outcome;
use crate::home::{Config, LiveSite};
use crate::{interrupt, terminal};

const EXAMPLES: &str = "\
Examples:
  See what it would do now, and change nothing:
    gamblor control home.toml --once --dry-run
  Run the site until the process is stopped:
    gamblor control home.toml

The token is read from the site file's `token-file`, or else from the variable GAMBLOR_TOKEN.
This is no safety device: fuses, thermostats and the battery's own limits must hold without it.";

/// Run a site from Home Assistant: read its sensors, dispatch, and turn its switches
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ControlCommand {
    /// The site file, with a section [home-assistant]
    #[arg(value_name = "SITE.toml")]
    site: PathBuf,

    /// Do one round, print the summary, and leave the switches as they then are
    #[arg(long)]
    once: bool,

    /// Change nothing in Home Assistant, and only say what would be done
    #[arg(long)]
    dry_run: bool,
}

impl ControlCommand {
    pub(crate) fn run(self) -> Outcome {
        let site = Site::read(&self.site)?;
        refuse_fixed_times(&site)?;
        let Config { home, devices, poll } = Config::of(&site)?;
        let mut live = LiveSite::new(site, &home, &devices)?;
        let clock = live.clock();
        let log = |time, line: &str| {
            terminal::aside(Message::from(format!("{} {line}", clock(time))).text(Shell::CommandLine))
        };
        let mut controller = Controller::new(&home, &mut live, devices, poll, log).dry_run(self.dry_run);
        if !self.once {
            return interrupt::as_request_to_stop(|| {
                controller.run(&mut SystemClock { should_stop: interrupt::is_pending })?;
                Ok(controller.stop(Timestamp::now())?)
            });
        }
        let round = controller.round(Timestamp::now());
        drop(controller);
        round?;
        live.current().map_or(Ok(()), |dispatch| terminal::print(|out| write::dispatch_summary(dispatch, out)))
    }
}

/// A site that is being run is always planned from the present on.
fn refuse_fixed_times(site: &Site) -> Outcome {
    let is_now = |text: &str| text.trim().eq_ignore_ascii_case("now");
    let stated = ["from", "to", "until", "at"].into_iter().filter_map(|key| site.top.get(key));
    match stated.into_iter().find(|setting| !setting.value.text().is_ok_and(is_now)) {
        Some(setting) => {
            let why = "`gamblor control` always plans from now on; a load's `hours` set its deadline";
            Err(setting.blame(gamblor::Error::input(why)).into())
        }
        None => Ok(()),
    }
}
