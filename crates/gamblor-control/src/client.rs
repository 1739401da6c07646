//! The few calls of Home Assistant's REST API that control needs.
//!
//! See <https://developers.home-assistant.io/docs/api/rest/>.

use std::ops::Range;

use jiff::Timestamp;
use serde_json::{Map, Value, json};

use crate::connection::{Connection, Reply};
use crate::entity::{Change, Id, State};
use crate::error::{Error, Result};

/// A message quotes at most this many characters of a reply.
const LONGEST_QUOTE: usize = 200;

/// A client of one Home Assistant.
pub struct HomeAssistant {
    connection: Connection,
}

impl HomeAssistant {
    /// A client that sends its requests over this connection.
    pub fn new(connection: Connection) -> Self {
        Self { connection }
    }

    /// The state of an entity, or `None` if there is no such entity.
    pub fn find(&self, entity: &Id) -> Result<Option<State>> {
        let reply = self.connection.request(&format!("/api/states/{entity}"), None)?;
        if reply.status == 404 {
            return Ok(None);
        }
        let what = format!("the state of {entity}");
        State::from_json(self.json(reply, &what)?).map(Some).ok_or_else(|| malformed(&what))
    }

    /// The state of an entity that must exist.
    pub fn state(&self, entity: &Id) -> Result<State> {
        self.find(entity)?.ok_or_else(|| self.unknown(format!("Home Assistant has no entity {entity}")))
    }

    /// The state that an entity had when a time began, and each change within that time.
    ///
    /// It is empty if the recorder has kept nothing of the entity. The last few seconds may be missing.
    pub fn history(&self, entity: &Id, time: Range<Timestamp>) -> Result<Vec<Change>> {
        // Without `end_time` the history ends after one day. Times in UTC hold no `+`, which a query would misread.
        let path = format!(
            "/api/history/period/{:.0}?end_time={:.0}&filter_entity_id={entity}&minimal_response&no_attributes",
            time.start, time.end
        );
        let what = format!("the history of {entity}");
        let reply = self.connection.request(&path, None)?;
        if reply.status == 404 {
            return Err(self.unknown(format!("{what} needs Home Assistant's integration `history`")));
        }
        Change::all_from_json(&self.json(reply, &what)?).ok_or_else(|| malformed(&what))
    }

    /// Performs an action that has no response, such as `switch.turn_on`.
    pub fn perform(&self, action: &Id, data: &Value) -> Result<()> {
        self.action(action, data, "").map(drop)
    }

    /// Performs an action, and gives its response.
    pub fn ask(&self, action: &Id, data: &Value) -> Result<Value> {
        let mut json = self.action(action, data, "?return_response")?;
        json.get_mut("service_response").map(Value::take).ok_or_else(|| malformed(&format!("the action {action}")))
    }

    /// Sets the state of an entity of our own. Home Assistant forgets it when it restarts.
    pub fn publish(&self, entity: &Id, state: &str, attributes: &Map<String, Value>) -> Result<()> {
        let body = json!({"state": state, "attributes": attributes});
        let reply = self.connection.request(&format!("/api/states/{entity}"), Some(&body))?;
        self.json(reply, &format!("setting {entity}")).map(drop)
    }

    fn action(&self, action: &Id, data: &Value, query: &str) -> Result<Value> {
        let path = format!("/api/services/{}/{}{query}", action.domain(), action.name());
        let reply = self.connection.request(&path, Some(data))?;
        if reply.status == 400 {
            let said = quote(&reply.body);
            return Err(self.unknown(format!("Home Assistant has no action {action}, or refuses its data ({said})")));
        }
        self.json(reply, &format!("the action {action}"))
    }

    fn json(&self, reply: Reply, what: &str) -> Result<Value> {
        match reply.status {
            200..=299 => serde_json::from_str(&reply.body).map_err(|_| malformed(what)),
            300..=399 => Err(Error::mistake(
                "the server answers with a redirect, which is not followed; set `url` to Home Assistant's own address",
            )),
            401 | 403 => Err(Error::mistake(format!(
                "Home Assistant refuses the token for {what}; make a long-lived access token as an administrator"
            ))),
            status => Err(Error::outage(format!("{what} failed with status {status} ({})", quote(&reply.body)))),
        }
    }

    /// An unknown name is the user's mistake, unless Home Assistant is still loading its integrations.
    fn unknown(&self, message: String) -> Error {
        let reply = self.connection.request("/api/core/state", None);
        let core = reply.and_then(|reply| self.json(reply, "the state of the core")).unwrap_or_default();
        match core["state"].as_str() {
            Some("RUNNING") | None => Error::mistake(message),
            Some(_) => Error::outage("Home Assistant is starting or stopping"),
        }
    }
}

fn malformed(what: &str) -> Error {
    Error::outage(format!("the reply for {what} is not what Home Assistant sends"))
}

/// The beginning of a reply, on one line.
fn quote(body: &str) -> String {
    let beginning: String = body.chars().take(LONGEST_QUOTE).collect();
    beginning.split_whitespace().collect::<Vec<_>>().join(" ")
}
