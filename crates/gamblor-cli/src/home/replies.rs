//! Asking Home Assistant for a series: from the attributes of entities, or from an action's response.

use gamblor::site::Value;
use gamblor::site::live::{Section, Setting};
use gamblor_control::{Error, ErrorKind, HomeAssistant, Id, Result};
use jiff::civil::Date;
use serde_json::{Map, Value as Json};

use super::errors::{blame, from_library, id, mistake, text};

/// A part of a series, as JSON.
pub(super) struct Reply {
    /// What messages call it.
    pub(super) name: String,
    pub(super) json: Json,
    /// The `unit_of_measurement` of the entity that it came from.
    pub(super) entity_unit: Option<String>,
}

/// Where the parts of a series are.
pub(super) enum Query {
    /// Each of the attributes of each of the entities.
    Attributes { entities: Vec<Id>, attributes: Vec<String> },
    /// With `each_day`, the action is performed for today and for tomorrow, with the date in that field.
    Action { action: Id, data: Map<String, Json>, each_day: Option<String> },
}

impl Query {
    pub(super) fn of_attributes(entity: &Setting, attribute: &Setting) -> Result<Self> {
        let names = entity.texts().map_err(from_library)?.into_iter();
        let entities = names.map(|name| name.parse().map_err(|error| blame(entity, error))).collect::<Result<_>>()?;
        let attributes = attribute.texts().map_err(from_library)?.into_iter().map(str::to_owned).collect();
        Ok(Self::Attributes { entities, attributes })
    }

    pub(super) fn of_action(action: &Setting, table: &Section) -> Result<Self> {
        let data = match table.get("data").map(|setting| (setting, json(&setting.value))) {
            None => Map::new(),
            Some((_, Json::Object(data))) => data,
            Some((setting, _)) => return Err(mistake(setting, "it is a table, such as { config_entry = \"abc123\" }")),
        };
        Ok(Self::Action { action: id(action)?, data, each_day: table.get("each-day").map(text).transpose()? })
    }

    /// The parts that Home Assistant has at present, or why each is missing. An action is asked about `days` only.
    pub(super) fn ask(&self, home: &HomeAssistant, days: &[Date]) -> Vec<Result<Reply>> {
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
pub(super) fn is_empty(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().all(is_empty),
        Json::Object(members) => members.values().all(is_empty),
        Json::Number(_) => false,
        Json::String(text) => text.parse::<f64>().is_err(),
        Json::Null | Json::Bool(_) => true,
    }
}
