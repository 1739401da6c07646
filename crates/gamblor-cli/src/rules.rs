//! The planning options, which `plan` and `check` share. Their flags are made from the library's table of options.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use gamblor::{OptionGroup, RuleOption, Rules, Shell, Step, StepName, Table, ValueKind};

/// What a plan must obey, and what it is charged.
pub(crate) struct RuleFlags {
    /// All but the pins.
    rules: Rules,
    /// Each pin's step and place. Only the table can say whether the step is a number or a label.
    pins: Vec<(String, String)>,
    paths: Vec<PathBuf>,
}

impl RuleFlags {
    pub(crate) fn rules(&self, table: &Table) -> Rules {
        self.pins.iter().fold(self.rules.clone(), |rules, (when, place)| rules.pin(step(when, table), place.as_str()))
    }

    /// The files of the series that the rules name.
    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }
}

/// A number counts steps from 1. One that no step has, such as a year, may be a label.
fn step(when: &str, table: &Table) -> StepName {
    match when.parse::<usize>() {
        Ok(number @ 1..) if number <= table.steps() || table.labels().find(when).is_err() => Step(number - 1).into(),
        _ => when.into(),
    }
}

/// The options on what is output belong to `plan` alone.
fn shared_options() -> impl Iterator<Item = &'static RuleOption> {
    Rules::OPTIONS.iter().filter(|option| option.group != OptionGroup::Output)
}

fn heading(group: OptionGroup) -> &'static str {
    match group {
        OptionGroup::Route => "Route",
        OptionGroup::Windows => "Windows (where steps are times, a number of steps may be a duration: 90m, 72h, 7d)",
        OptionGroup::Periods => "Periods",
        OptionGroup::Power => "Power and energy",
        OptionGroup::Tariff => "The price that is paid",
        OptionGroup::Again => "Planning again (see also --at)",
        OptionGroup::Costs => "Costs",
        OptionGroup::Output => "Output",
    }
}

fn flag(option: &'static RuleOption) -> Arg {
    let flag = Arg::new(option.name).long(option.name).help(option.help).help_heading(heading(option.group));
    if option.kind == ValueKind::Flag {
        let british = [("minimize", "minimise"), ("maximize", "maximise")];
        let aliases = british.into_iter().filter(|&(name, _)| name == option.name).map(|(_, alias)| alias);
        return flag.action(ArgAction::SetTrue).aliases(aliases);
    }
    let action = if option.repeats { ArgAction::Append } else { ArgAction::Set };
    let may_be_negative = matches!(
        option.kind,
        ValueKind::Number | ValueKind::Profile | ValueKind::Measure(_) | ValueKind::Energy | ValueKind::Series
    );
    let flag = flag.action(action).value_name(option.value_name).allow_hyphen_values(may_be_negative);
    match option.kind {
        ValueKind::Word(words) => flag.value_parser(PossibleValuesParser::new(words)),
        _ => flag.value_parser(move |text: &str| match option.check(text) {
            Ok(()) => Ok(text.to_owned()),
            Err(error) => Err(error.message().text(Shell::CommandLine).to_owned()),
        }),
    }
}

/// The values that were typed for an option.
fn typed<'a>(option: &RuleOption, matches: &'a ArgMatches) -> Vec<&'a str> {
    match option.kind {
        ValueKind::Flag => Vec::from_iter(matches.get_flag(option.name).then_some("true")),
        _ => matches.get_many::<String>(option.name).into_iter().flatten().map(String::as_str).collect(),
    }
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(shared_options().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut rules = Rules::new();
        let mut pins = Vec::new();
        for option in shared_options() {
            for value in typed(option, matches) {
                match value.split_once('=').filter(|_| option.kind == ValueKind::Pin) {
                    Some((step, place)) => pins.push((step.trim().to_owned(), place.to_owned())),
                    None => rules = rules.set(option.name, value).expect("each value was checked as it was parsed"),
                }
            }
        }
        Ok(Self { paths: rules.paths(), rules, pins })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
