//! The keys of a site file that say where Home Assistant is, and what may be touched there.

use std::time::Duration;
use std::{env, fs};

use gamblor::Span;
use gamblor::site::live::{Section, Setting};
use gamblor::site::{Site, Value};
use gamblor_control::{
    BatteryMode, BatteryScripts, Connection, Devices, Error, HomeAssistant, LoadDevice, Result, Token,
};
use jiff::SignedDuration;

use super::errors::{blame, from_library, id, mistake, text};

const TOKEN_VARIABLE: &str = "GAMBLOR_TOKEN";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);
const DEFAULT_POLL: Duration = Duration::from_secs(30);

/// Whether any value of a site comes from Home Assistant.
pub(crate) fn uses_home_assistant(site: &Site) -> bool {
    let is_remote = |value: &Value| matches!(value, Value::Table(table) if table.is_from_home_assistant());
    let mut settings = site.sections().flat_map(|section| &section.settings);
    settings.any(|setting| setting.value.items().iter().any(is_remote))
}

/// How to reach Home Assistant, and what to control there.
pub struct Config {
    /// The client.
    pub home: HomeAssistant,
    /// The switches and the scripts.
    pub devices: Devices,
    /// How often the loads' needs are looked at.
    pub poll: SignedDuration,
}

impl Config {
    /// Reads the keys and the token. Nothing is sent yet.
    pub fn of(site: &Site) -> Result<Self> {
        let missing = "the site needs a section [home-assistant], with its `url` and a `token-file`";
        let section = site.home_assistant.as_ref().ok_or_else(|| in_section(&site.top, missing))?;
        let url = section.get("url").ok_or_else(|| in_section(section, "[home-assistant] needs a `url`"))?;
        let timeout = duration(section, "timeout")?.unwrap_or(DEFAULT_TIMEOUT);
        let poll = duration(section, "poll")?.unwrap_or(DEFAULT_POLL);
        let authorities = section.get("ca-file").map(read_file).transpose()?;
        let connection = Connection::new(&text(url)?, token(section)?, timeout, authorities.as_deref());
        Ok(Self {
            home: HomeAssistant::new(connection.map_err(|error| blame(url, error))?),
            devices: Devices { loads: load_devices(site)?, battery: site.battery.as_ref().map(scripts).transpose()? },
            poll: SignedDuration::from_millis(poll.as_millis() as i64),
        })
    }
}

fn in_section(section: &Section, message: &str) -> Error {
    from_library(section.blame(gamblor::Error::new(gamblor::ErrorKind::Input, message)))
}

fn duration(section: &Section, key: &str) -> Result<Option<Duration>> {
    let allowed = Duration::from_millis(100)..=Duration::from_hours(24);
    let Some(setting) = section.get(key) else { return Ok(None) };
    match text(setting)?.parse() {
        Ok(Span::Time(duration)) if allowed.contains(&duration) => Ok(Some(duration)),
        _ => Err(mistake(setting, "it must be a duration from 0.1s to 24h, such as \"30s\"")),
    }
}

/// The file that `token-file` names, or else the variable.
fn token(section: &Section) -> Result<Token> {
    if let Some(setting) = section.get("token-file") {
        return Token::new(&read_file(setting)?).map_err(|error| blame(setting, error));
    }
    let missing = format!("there is no token; name its file in `token-file`, or set {TOKEN_VARIABLE}");
    let token = env::var(TOKEN_VARIABLE).map_err(|_| in_section(section, &missing))?;
    Token::new(&token).map_err(|error| error.at(TOKEN_VARIABLE))
}

/// An error does not repeat the file's name, since someone may have put the token itself there.
fn read_file(setting: &Setting) -> Result<String> {
    let path = setting.folder().join(text(setting)?);
    fs::File::open(&path).map_err(|error| mistake(setting, format!("cannot open the file that it names: {error}")))?;
    gamblor::read::text(&path).map_err(|_| mistake(setting, "the file that it names is not text"))
}

fn load_devices(site: &Site) -> Result<Vec<LoadDevice>> {
    let mut devices: Vec<LoadDevice> = Vec::new();
    for section in site.loads.iter().map(|load| &load.section) {
        let name = section.get("name").ok_or_else(|| in_section(section, "a load needs a `name`"))?;
        let mut device = LoadDevice::new(&text(name)?).map_err(|error| blame(name, error))?;
        device.switch = section.get("switch").map(id).transpose()?;
        if let Some(setting) = section.get("on-stop") {
            device.is_left_on_stop = match text(setting)?.as_str() {
                "leave" => true,
                "off" => false,
                _ => return Err(mistake(setting, "it is \"off\" or \"leave\"")),
            };
        }
        for other in &devices {
            let shared_switch = device.switch.as_ref().filter(|_| device.switch == other.switch);
            if let Some(entity) = shared_switch.or(Some(&device.sensor).filter(|&sensor| *sensor == other.sensor)) {
                return Err(in_section(
                    section,
                    &format!("\"{}\" and \"{}\" would share {entity}", other.name, device.name),
                ));
            }
        }
        devices.push(device);
    }
    Ok(devices)
}

fn scripts(battery: &Section) -> Result<BatteryScripts> {
    let mut scripts = Vec::new();
    for mode in [BatteryMode::Follow, BatteryMode::Hold, BatteryMode::Charge, BatteryMode::Discharge] {
        let Some(setting) = battery.get(&format!("on-{}", mode.name())) else { continue };
        let script = id(setting)?;
        if script.domain() != "script" {
            return Err(mistake(setting, format!("{script} is no script")));
        }
        if battery.get("on-follow").is_none() {
            return Err(mistake(setting, "it needs `on-follow` too, or the battery could never be handed back"));
        }
        scripts.push((mode, script));
    }
    Ok(BatteryScripts(scripts))
}
