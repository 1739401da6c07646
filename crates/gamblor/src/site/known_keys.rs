//! Which keys may stand where in a site file, and what to say of one that may not.

use super::keys::Key;
use super::setting::{Section, nearest, unknown_key};
use crate::{OptionGroup, Result, Rules, read};

/// The keys that only `gamblor control` uses. A dispatch passes over them.
const OF_HOME_ASSISTANT: &[&str] = &["url", "token-file", "ca-file", "timeout", "poll"];
const BATTERY_SCRIPTS: &[&str] = &["on-follow", "on-hold", "on-charge", "on-discharge"];
const LOAD_SWITCH: &[&str] = &["switch", "on-stop"];

/// The planning options that the site settles for all of its loads.
const NOT_FOR_A_LOAD: &[&str] = &["fee", "tax", "unit", "minimize", "maximize", "alternatives"];

/// The reading options that the site settles for all of its series.
const NOT_FOR_A_SERIES: &[&str] = &["tz", "from", "at", "to", "until", "every", "hours", "join"];

/// The reading options that may be given more than once.
pub const REPEATED_READING_OPTIONS: &[&str] = &["only", "exclude", "keep", "sheet", "na"];

/// A part of a site file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Top,
    Battery,
    Load,
    HomeAssistant,
}

impl Place {
    const ALL: [Self; 4] = [Self::Top, Self::Battery, Self::Load, Self::HomeAssistant];

    fn keys(self) -> Vec<String> {
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
        let names = |keys: &[Key]| keys.iter().map(|key| key.name.to_owned()).collect::<Vec<_>>();
        match self {
            Self::Top => [names(Key::OF_SITE), owned(&["battery", "load", "home-assistant"]), reading_keys()].concat(),
            Self::Battery => [names(Key::OF_BATTERY), owned(BATTERY_SCRIPTS)].concat(),
            Self::Load => {
                let options = Rules::OPTIONS.iter().filter(|option| option.group != OptionGroup::Route);
                let rules: Vec<_> =
                    options.map(|option| option.name).filter(|name| !NOT_FOR_A_LOAD.contains(name)).collect();
                [owned(&["name", "hours", "from", "until"]), owned(&rules), owned(LOAD_SWITCH)].concat()
            }
            Self::HomeAssistant => owned(OF_HOME_ASSISTANT),
        }
    }

    fn whereabouts(self) -> &'static str {
        match self {
            Self::Top => "at the top of the file, before any [section]",
            Self::Battery => "under [battery]",
            Self::Load => "under a [[load]]",
            Self::HomeAssistant => "under [home-assistant]",
        }
    }
}

/// The keys that say how a series is read.
#[doc(hidden)]
pub fn reading_keys() -> Vec<String> {
    let options = read::Options::NAMES.iter().filter(|name| !NOT_FOR_A_SERIES.contains(name));
    options.chain(&["unit"]).map(|name| name.replace('_', "-")).collect()
}

/// Refuses the first unknown key of a section. One that is known elsewhere is told where it belongs.
pub(super) fn check(section: &Section, place: Place) -> Result<()> {
    let known = place.keys();
    let Some(setting) = section.settings.iter().find(|setting| !known.contains(&setting.key)) else { return Ok(()) };
    let advice = match Place::ALL.into_iter().find(|other| other.keys().contains(&setting.key)) {
        Some(other) if setting.line.is_some() => format!("it belongs {}", other.whereabouts()),
        _ if setting.line.is_none() && place == Place::Top => {
            nearest(&setting.key, &[known, Place::Battery.keys()].concat())
        }
        _ => nearest(&setting.key, &known),
    };
    Err(unknown_key(setting, &advice))
}
