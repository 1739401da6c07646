//! Asking Home Assistant for a series: from the attributes of entities, or from an action's response.

use gamblor::read::Options;
use gamblor::site::{Intervals, Section, Setting, Value};
use gamblor_control::{Error, ErrorKind, HomeAssistant, Id, Result};
use jiff::civil::Date;
use serde_json::{Map, Value as Json};

use super::errors::{blame, mistake};

/// A series that Home Assistant is asked for again and again.
pub(super) struct Query {
    setting: Setting,
    request: Request,
    /// How the replies are read.
    options: Options,
    /// The unit that the site file states.
    unit: Option<String>,
    /// The last replies, which need not be read again if they come again.
    last_replies: Vec<Json>,
}

/// Where the parts of a series are.
enum Request {
    /// Each of the attributes of each of the entities.
    Attributes { entities: Vec<Id>, attributes: Vec<String> },
    /// With `each_day`, the action is performed for today and for tomorrow, with the date in that field.
    Action { action: Id, data: Map<String, Json>, each_day: Option<String> },
}

/// A part of a series, as JSON.
struct Reply {
    /// What messages call it.
    name: String,
    json: Json,
    /// The `unit_of_measurement` of the entity that it came from.
    entity_unit: Option<String>,
}

impl Query {
    /// The series that a table such as `{ entity = "sensor.price", attribute = "data" }` names.
    pub(super) fn new(setting: &Setting, table: &Section, tz: &str) -> Result<Self> {
        let request = match ["history", "action", "entity", "attribute"].map(|key| table.get(key)) {
            [None, Some(action), ..] => Request::of_action(action, table)?,
            [None, None, Some(entity), Some(attribute)] => Request::of_attributes(entity, attribute, table)?,
            _ => {
                return Err(mistake(
                    setting,
                    "a price comes from an `action`, or from an `entity` and its `attribute`",
                ));
            }
        };
        let options = table.reading_options()?.tz(tz);
        Ok(Self { setting: setting.clone(), request, options, unit: table.text("unit")?, last_replies: Vec::new() })
    }

    pub(super) fn is_by_day(&self) -> bool {
        matches!(self.request, Request::Action { each_day: Some(_), .. })
    }

    /// The parts that are new since the last call, and why any part is missing. An action is asked about `days` only.
    pub(super) fn ask(&mut self, home: &HomeAssistant, days: &[Date]) -> Vec<Result<Intervals>> {
        let earlier = std::mem::take(&mut self.last_replies);
        let replies = self.request.send(home, days);
        let take = |reply: Result<Reply>| {
            let reply = reply.map_err(|error| blame(&self.setting, error))?;
            let is_new = !earlier.contains(&reply.json) && !is_empty(&reply.json);
            let part = is_new.then(|| self.read(&reply)).transpose().map_err(|error| self.setting.blame(error))?;
            self.last_replies.push(reply.json);
            Ok(part)
        };
        replies.into_iter().map(take).filter_map(Result::transpose).collect()
    }

    fn read(&self, reply: &Reply) -> gamblor::Result<Intervals> {
        let table = self.options.tables_in_memory(&[(&reply.name, reply.json.to_string().as_bytes())])?;
        Intervals::of(&table, &self.setting.key, self.unit.as_deref(), reply.entity_unit.as_deref())
    }
}

impl Request {
    fn of_attributes(entity: &Setting, attribute: &Setting, table: &Section) -> Result<Self> {
        table.check_series_keys(&["entity", "attribute"])?;
        let entities: gamblor::Result<_> = entity.texts()?.into_iter().map(str::parse).collect();
        let attributes = attribute.texts()?.into_iter().map(str::to_owned).collect();
        Ok(Self::Attributes { entities: entities.map_err(|error| entity.blame(error))?, attributes })
    }

    fn of_action(action: &Setting, table: &Section) -> Result<Self> {
        table.check_series_keys(&["action", "data", "each-day"])?;
        let data = match table.get("data").map(|setting| (setting, json(&setting.value))) {
            None => Map::new(),
            Some((_, Json::Object(data))) => data,
            Some((setting, _)) => return Err(mistake(setting, "it is a table, such as { config_entry = \"abc123\" }")),
        };
        Ok(Self::Action { action: action.read(str::parse)?, data, each_day: table.text("each-day")? })
    }

    fn send(&self, home: &HomeAssistant, days: &[Date]) -> Vec<Result<Reply>> {
        match self {
            Self::Attributes { entities, attributes } => {
                let replies = |entity| match attributes_of(home, entity, attributes) {
                    Ok(replies) => replies.into_iter().map(Ok).collect(),
                    Err(error) => vec![Err(error)],
                };
                entities.iter().flat_map(replies).collect()
            }
            Self::Action { action, data, each_day: None } => vec![response(home, action, data.clone())],
            Self::Action { action, data, each_day: Some(field) } => {
                let for_day = |day: &Date| {
                    let mut data = data.clone();
                    data.insert(field.clone(), day.to_string().into());
                    response(home, action, data)
                };
                days.iter().map(for_day).collect()
            }
        }
    }
}

fn attributes_of(home: &HomeAssistant, entity: &Id, attributes: &[String]) -> Result<Vec<Reply>> {
    let mut state = home.state(entity)?;
    let entity_unit = state.unit().map(str::to_owned);
    let mut replies = Vec::new();
    for attribute in attributes {
        if let Some(json) = state.attributes.remove(attribute) {
            replies.push(Reply { name: format!("{entity} ({attribute})"), json, entity_unit: entity_unit.clone() });
        } else if state.latest.is_known() {
            let lists: Vec<_> =
                state.attributes.iter().filter(|(_, json)| json.is_array()).map(|(name, _)| &**name).collect();
            let advice = if lists.is_empty() { String::new() } else { format!("; it has {}", lists.join(", ")) };
            return Err(Error::mistake(format!("{entity} has no attribute \"{attribute}\"{advice}")));
        }
    }
    if replies.is_empty() {
        return Err(Error::no_plan(format!("{entity} is {}", state.latest.value)));
    }
    Ok(replies)
}

/// An action that fails has usually failed to reach its own service, while Home Assistant itself still works.
fn response(home: &HomeAssistant, action: &Id, data: Map<String, Json>) -> Result<Reply> {
    match home.ask(action, &data.into()) {
        Ok(json) => Ok(Reply { name: action.to_string(), json, entity_unit: None }),
        Err(error) if error.kind == ErrorKind::Outage => {
            Err(Error::no_plan(format!("{error}; check its `data`, and Home Assistant's log")))
        }
        Err(error) => Err(error),
    }
}

fn json(value: &Value) -> Json {
    match value {
        Value::Literal(text) => serde_json::from_str(text).unwrap_or_else(|_| text.as_str().into()),
        Value::List(items) => items.iter().map(json).collect(),
        Value::Table(table) => {
            table.settings.iter().map(|setting| (setting.key.clone(), json(&setting.value))).collect()
        }
        other => other.text().unwrap_or_default().into(),
    }
}

/// Whether a reply holds no number, as for a day whose prices are not out yet.
fn is_empty(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().all(is_empty),
        Json::Object(members) => members.values().all(is_empty),
        Json::Number(_) => false,
        Json::String(text) => text.parse::<f64>().is_err(),
        Json::Null | Json::Bool(_) => true,
    }
}
