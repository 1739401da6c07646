//! The reading and edge options as they were typed, for the report to list.

use std::path::Path;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};

use crate::input::InputFlags;

/// Adds no options of its own. It must be flattened before [`InputFlags`], which takes its values out of the matches.
pub(crate) struct TypedSettings(pub(crate) Vec<String>);

impl FromArgMatches for TypedSettings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Vec::new();
        for option in InputFlags::augment_args(Command::new("input")).get_arguments() {
            let id = option.get_id().as_str();
            let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
            let Some(name) = option.get_long().filter(|_| is_given) else { continue };
            if !option.get_action().takes_values() {
                settings.push(format!("--{name}"));
                continue;
            }
            let is_path = option.get_value_hint() == ValueHint::AnyPath;
            for value in matches.get_raw(id).into_iter().flatten() {
                // A report holds no path.
                let value = Path::new(value).file_name().filter(|_| is_path).unwrap_or(value).to_string_lossy();
                let needs_quotes = value.contains([' ', '*']);
                settings.push(if needs_quotes { format!("--{name} {value:?}") } else { format!("--{name} {value}") });
            }
        }
        Ok(Self(settings))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|settings| *self = settings)
    }
}

impl Args for TypedSettings {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
