//! Options by their names: setting them from text, and spelling those that are set.

use std::path::Path;

use gamblor_table::Located;
use gamblor_table::names::Names;

use super::options::{RuleOption, Rules};
use super::value::{Naming, ValueKind};
use crate::{Error, Result, Shell};

impl Rules {
    /// Sets an option as the command line spells it, as in `set("energy", "10kWh..30kWh")`. A flag takes `true` or
    /// `false`, and a pin's step is a label.
    ///
    /// # Errors
    /// If there is no such option, or the value is not of its kind.
    pub fn set(self, option: &str, value: &str) -> Result<Self> {
        self.set_in(Path::new(""), option, value)
    }

    /// The same, where a file that the value names is looked for in a folder.
    pub(crate) fn set_in(mut self, folder: &Path, option: &str, value: &str) -> Result<Self> {
        let option = find(option)?;
        (option.set)(&mut self, value, folder).in_option(option.name)?;
        Ok(self)
    }

    /// Each option that is set, with its value, as a shell spells it. A file is named without its folders.
    pub(crate) fn spell(&self, naming: &Naming) -> Vec<String> {
        let settings = Self::OPTIONS.iter().flat_map(|option| {
            (option.spell)(self, naming).into_iter().map(|value| match option.kind {
                ValueKind::Flag => naming.shell.option(option.name),
                _ => naming.shell.setting(option.name, value),
            })
        });
        settings.collect()
    }

    /// One option that names no place, as a shell spells it, or `None` if it is not set.
    pub(crate) fn spelling(&self, option: &str, shell: Shell) -> Option<String> {
        let naming = Naming { shell, place: &|place| place.0.to_string() };
        let values = (find(option).ok()?.spell)(self, &naming);
        let settings = Vec::from_iter(values.into_iter().map(|value| shell.setting(option, value)));
        (!settings.is_empty()).then(|| settings.join(" "))
    }
}

/// The option of this name, which may have underscores for its dashes.
fn find(name: &str) -> Result<&'static RuleOption> {
    let dashed = name.replace('_', "-");
    Rules::OPTIONS.iter().find(|option| option.name == dashed).ok_or_else(|| {
        let names = Names::new(Rules::OPTIONS.iter().map(|option| option.name.to_owned()));
        let suggestion = names.expect("no two options have one name").suggestion(name);
        Error::input(format!("there is no option \"{name}\"; {suggestion}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Place;

    fn example(option: &RuleOption) -> &'static str {
        match option.kind {
            ValueKind::Flag => "true",
            ValueKind::Word(words) => words[1],
            ValueKind::Measure(example) => example,
            ValueKind::Pin => "noon=Depot",
            ValueKind::Energy => "2kWh..8kWh",
            ValueKind::Interval => "06:30..07:00",
            ValueKind::Series => "fees.csv:north",
            _ => "3",
        }
    }

    #[test]
    fn every_option_is_spelt_as_it_was_set() {
        let naming = Naming { shell: Shell::CommandLine, place: &|place: Place| place.0.to_string() };
        for option in Rules::OPTIONS {
            let rules = Rules::new().set(option.name, example(option)).unwrap();
            let typed = format!("--{} {}", option.name, example(option));
            assert_eq!(rules.spell(&naming), [typed.trim_end_matches(" true")]);
        }
    }

    #[test]
    fn a_name_sets_what_its_method_does() {
        let by_name = Rules::new().set("min_stay", "3").unwrap().set("rest", "2..6").unwrap();
        assert_eq!(by_name, Rules::new().min_stay(3).rest(2..=6));
    }

    #[test]
    fn an_error_names_the_option_or_the_nearest_one() {
        let said = |option, value| Rules::new().set(option, value).unwrap_err().to_string();
        assert_eq!(said("enrgy", "3kWh"), "there is no option \"enrgy\"; did you mean \"energy\"?");
        assert!(said("max-price", "0.3").starts_with("`max_price`: \"0.3\" is not a price"));
    }
}
