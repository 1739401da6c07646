//! The keys of a site file that say where Home Assistant is, and what may be touched there.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{env, fs};

use gamblor::site::{Mode, Section, Setting, Site, Value};
use gamblor::{Error, Result, Span};
use gamblor_control::{Connection, Devices, HomeAssistant, Id, LoadDevice, Token};
use jiff::SignedDuration;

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
        let section = site.home_assistant.as_ref().ok_or_else(|| site.top.blame(Error::input(missing)))?;
        let url = section.get("url").ok_or_else(|| section.blame(Error::input("[home-assistant] needs a `url`")))?;
        let timeout = section.read("timeout", duration)?.unwrap_or(DEFAULT_TIMEOUT);
        let poll = section.read("poll", duration)?.unwrap_or(DEFAULT_POLL);
        let authorities = section.get("ca-file").map(read_file).transpose()?;
        let token = token(section)?;
        Ok(Self {
            home: HomeAssistant::new(url.read(|url| Connection::new(url, token, timeout, authorities.as_deref()))?),
            devices: Devices { loads: load_devices(site)?, battery: site.battery.as_ref().map(scripts).transpose()? },
            poll: SignedDuration::from_millis(poll.as_millis() as i64),
        })
    }
}

fn duration(text: &str) -> Result<Duration> {
    let allowed = Duration::from_millis(100)..=Duration::from_hours(24);
    match text.parse() {
        Ok(Span::Time(duration)) if allowed.contains(&duration) => Ok(duration),
        _ => Err(Error::input("it must be a duration from 0.1s to 24h, such as \"30s\"")),
    }
}

/// The file that `token-file` names, or else the variable.
fn token(section: &Section) -> Result<Token> {
    if let Some(setting) = section.get("token-file") {
        return Token::new(&read_file(setting)?).map_err(|error| setting.blame(error));
    }
    let missing = format!("there is no token; name its file in `token-file`, or set {TOKEN_VARIABLE}");
    let token = env::var(TOKEN_VARIABLE).map_err(|_| section.blame(Error::input(missing)))?;
    Token::new(&token).map_err(|error| error.at(TOKEN_VARIABLE))
}

/// An error does not repeat the file's name, since someone may have put the token itself there.
fn read_file(setting: &Setting) -> Result<String> {
    setting.read(|name| {
        let path = setting.folder().join(name);
        fs::File::open(&path).map_err(|error| Error::input(format!("cannot open the file that it names: {error}")))?;
        gamblor::read::text(&path).map_err(|_| Error::input("the file that it names is not text"))
    })
}

fn load_devices(site: &Site) -> Result<Vec<LoadDevice>> {
    let mut devices: Vec<LoadDevice> = Vec::new();
    for section in site.loads.iter().map(|load| &load.section) {
        let device = section.read("name", LoadDevice::new)?;
        let mut device = device.ok_or_else(|| section.blame(Error::input("a load needs a `name`")))?;
        device.switch = section.read("switch", str::parse)?;
        device.is_left_on_stop = section.read("on-stop", is_left_on_stop)?.unwrap_or(false);
        for other in &devices {
            let shared_switch = device.switch.as_ref().filter(|_| device.switch == other.switch);
            if let Some(entity) = shared_switch.or(Some(&device.sensor).filter(|&sensor| *sensor == other.sensor)) {
                let clash = format!("\"{}\" and \"{}\" would share {entity}", other.name, device.name);
                return Err(section.blame(Error::input(clash)));
            }
        }
        devices.push(device);
    }
    Ok(devices)
}

fn is_left_on_stop(word: &str) -> Result<bool> {
    match word {
        "leave" => Ok(true),
        "off" => Ok(false),
        _ => Err(Error::input("it is \"off\" or \"leave\"")),
    }
}

fn scripts(battery: &Section) -> Result<BTreeMap<Mode, Id>> {
    let script = |name: &str| match name.parse::<Id>()? {
        other if other.domain() != "script" => Err(Error::input(format!("{other} is no script"))),
        _ if battery.get("on-follow").is_none() => {
            Err(Error::input("it needs `on-follow` too, or the battery could never be handed back"))
        }
        script => Ok(script),
    };
    let mut scripts = BTreeMap::new();
    for mode in [Mode::Follow, Mode::Hold, Mode::Charge, Mode::Discharge] {
        if let Some(script) = battery.read(&format!("on-{}", mode.name()), script)? {
            scripts.insert(mode, script);
        }
    }
    Ok(scripts)
}
