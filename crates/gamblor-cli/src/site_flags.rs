//! The keys of a site as flags, made from the library's table of keys.

use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use gamblor::site::{Key, KeyKind, Site};
use gamblor::{Rules, read};

/// The arguments of `dispatch` and `check` that say nothing about the site. `pattern` is a group of flags.
const NOT_OF_THE_SITE: [&str; 9] =
    ["file", "files", "plan", "format", "report", "force", "threads", "memory", "pattern"];

/// The flags that were typed, which overrule a site file.
///
/// `check` has the flags of `plan` too. With `BESIDE_PLAN` only the others are added, but all that were typed are
/// taken. So this must be flattened before those, which take their values out of the matches.
pub(crate) struct SiteFlags<const BESIDE_PLAN: bool> {
    /// Each flag's name, without its dashes, and its value.
    typed: Vec<(String, String)>,
}

impl<const BESIDE_PLAN: bool> SiteFlags<BESIDE_PLAN> {
    /// The site that a file and these flags state. The file is a site file, or else holds the prices.
    pub(crate) fn site(&self, file: Option<&Path>) -> gamblor::Result<Site> {
        let site = match file {
            Some(file) if is_site_file(file) => Site::read(file)?,
            Some(_) if self.typed.iter().any(|(name, _)| name == "prices") => {
                let twice = "the prices are given twice, as a file and with --prices; a site file's name ends in .toml";
                return Err(gamblor::Error::input(twice));
            }
            Some(file) => Site::new().prices(file.to_string_lossy().as_ref()),
            None => Site::new(),
        };
        self.typed.iter().try_fold(site, |site, (name, value)| site.set(name, value.as_str()))
    }

    /// Whether any flag was typed that only a site has.
    pub(crate) fn states_a_site(&self) -> bool {
        self.typed.iter().any(|(name, _)| keys().any(|(key, _)| key.name == name) && !is_of_plan(name))
    }
}

pub(crate) fn is_site_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// Each key, with its heading in the help.
fn keys() -> impl Iterator<Item = (&'static Key, &'static str)> {
    let of_site = Key::OF_SITE.iter().map(|key| (key, "Site"));
    of_site.chain(Key::OF_BATTERY.iter().map(|key| (key, "Battery")))
}

fn is_of_plan(name: &str) -> bool {
    Rules::OPTIONS.iter().any(|option| option.name == name) || read::Options::NAMES.contains(&name)
}

fn flag(key: &Key) -> Arg {
    let flag = Arg::new(key.name).long(key.name).help(key.help);
    match key.kind {
        // `--curtail=false` overrules a file that says true.
        KeyKind::Flag => {
            let flag = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
            flag.value_name("BOOL").value_parser(["true", "false"]).hide_possible_values(true)
        }
        KeyKind::Single(value) => flag.value_name(value).allow_hyphen_values(true),
        KeyKind::Repeated => flag.allow_hyphen_values(true).action(ArgAction::Append),
        KeyKind::Fees => flag.value_name("SERIES[@HOURS]").allow_hyphen_values(true).action(ArgAction::Append),
        _ => flag.value_name("SERIES").allow_hyphen_values(true),
    }
}

impl<const BESIDE_PLAN: bool> Args for SiteFlags<BESIDE_PLAN> {
    fn augment_args(command: Command) -> Command {
        if BESIDE_PLAN {
            let own = keys().filter(|(key, _)| !is_of_plan(key.name));
            return command.args(own.map(|(key, _)| flag(key).hide(true)));
        }
        let flags = keys().map(|(key, heading)| flag(key).help_heading(heading));
        // The help names all the reading options in one line.
        command.args(flags).args(Key::for_reading().iter().map(|key| flag(key).hide(true)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const BESIDE_PLAN: bool> FromArgMatches for SiteFlags<BESIDE_PLAN> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Vec::new();
        for id in matches.ids().map(clap::Id::as_str) {
            // Each struct of flags is a group, which has that struct's name.
            let is_flag = !id.starts_with(char::is_uppercase) && !NOT_OF_THE_SITE.contains(&id);
            if is_flag && matches.value_source(id) == Some(ValueSource::CommandLine) {
                let values = matches.get_raw(id).into_iter().flatten();
                typed.extend(values.map(|value| (id.replace('_', "-"), value.to_string_lossy().into_owned())));
            }
        }
        Ok(Self { typed })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
