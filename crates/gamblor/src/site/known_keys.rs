//! Which keys may stand where in a site file, and what to say of one that may not.

use super::keys::{Key, names};
use super::setting::{Section, nearest, unknown_key};
use crate::{OptionGroup, Result, Rules};

pub(super) const SECTIONS: &[&str] = &["battery", "load", "home-assistant"];

/// The keys of a load, beside the planning options.
const OF_A_LOAD: &[&str] = &["name", "hours", "from", "until"];

/// The keys that only `gamblor control` uses. A dispatch passes over them.
const OF_HOME_ASSISTANT: &[&str] = &["url", "token-file", "ca-file", "timeout", "poll"];
const BATTERY_SCRIPTS: &[&str] = &["on-follow", "on-hold", "on-charge", "on-discharge"];
const LOAD_SWITCH: &[&str] = &["switch", "on-stop"];

/// The planning options that the site settles for all of its loads.
const NOT_FOR_A_LOAD: &[&str] = &["fee", "tax", "unit", "minimize", "maximize", "alternatives"];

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

    fn keys(self) -> Vec<&'static str> {
        match self {
            Self::Top => [names(Key::OF_SITE), SECTIONS.to_vec(), names(Key::for_reading())].concat(),
            Self::Battery => [&names(Key::OF_BATTERY), BATTERY_SCRIPTS].concat(),
            Self::Load => {
                let options = Rules::OPTIONS.iter().filter(|option| option.group != OptionGroup::Route);
                let rules: Vec<_> =
                    options.map(|option| option.name).filter(|name| !NOT_FOR_A_LOAD.contains(name)).collect();
                [OF_A_LOAD, &rules, LOAD_SWITCH].concat()
            }
            Self::HomeAssistant => OF_HOME_ASSISTANT.to_vec(),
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

/// Refuses the first unknown key of a section. One that is known elsewhere is told where it belongs.
pub(super) fn check(section: &Section, place: Place) -> Result<()> {
    let known = place.keys();
    let Some(setting) = section.settings.iter().find(|setting| !known.contains(&setting.key.as_str())) else {
        return Ok(());
    };
    let advice = match Place::ALL.into_iter().find(|other| other.keys().contains(&setting.key.as_str())) {
        Some(other) if setting.line.is_some() => format!("it belongs {}", other.whereabouts()),
        _ if setting.line.is_none() && place == Place::Top => {
            nearest(&setting.key, &[known, Place::Battery.keys()].concat())
        }
        _ => nearest(&setting.key, &known),
    };
    Err(unknown_key(setting, &advice))
}
