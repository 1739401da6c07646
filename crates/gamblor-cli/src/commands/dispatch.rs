//! `gamblor dispatch`.

use std::path::PathBuf;

use gamblor::site::{Dispatch, Site};

use crate::dispatch_output::DispatchOutputFlags;
use crate::failure::Outcome;
use crate::home::{Config, LiveSite, uses_home_assistant};
use crate::machine::Machine;
use crate::site_flags::SiteFlags;
use crate::terminal;

const EXAMPLES: &str = "\
The reading options of `gamblor plan`, such as --value, --unit and --decimal, say how the prices are read.

Examples:
  A battery that trades on its own:
    gamblor dispatch prices.csv --capacity 2MWh --power 1MW --wear 10/MWh
  A home with solar panels, a battery and loads, which only a site file can hold:
    gamblor dispatch examples/home.toml
  The same from now on, for a script:
    gamblor dispatch home.toml --at now --initial 64% --format summary

Exit status: 0 done; 1 if no dispatch is legal; 2 for bad usage or input.";

/// Find the cheapest way to run a battery, solar panels and loads behind one meter
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct DispatchCommand {
    /// A site file, whose name ends in .toml and whose keys the flags overrule; or the prices, as FILE or FILE:COLUMN
    #[arg(value_name = "FILE", required_unless_present = "prices")]
    file: Option<PathBuf>,

    #[command(flatten)]
    site: SiteFlags<false>,

    #[command(flatten)]
    output: DispatchOutputFlags,

    #[command(flatten)]
    machine: Machine,
}

impl DispatchCommand {
    pub(crate) fn run(self) -> Outcome {
        let site = self.site.site(self.file.as_deref())?.resources(self.machine.resources());
        self.output.write(&site, None, || {
            if uses_home_assistant(&site) { from_home_assistant(site.clone()) } else { Ok(site.dispatch()?) }
        })
    }
}

/// The plan that `gamblor control` would make. It only reads.
fn from_home_assistant(site: Site) -> Outcome<Dispatch> {
    let config = Config::of(&site)?;
    let mut live = LiveSite::new(site, &config.home, &config.devices)?;
    let (dispatch, warnings) = live.dispatch(live.stated_time()?)?;
    warnings.into_iter().for_each(terminal::note);
    Ok(dispatch)
}
