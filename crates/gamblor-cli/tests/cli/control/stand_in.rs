//! A server on loopback that answers as Home Assistant's REST API does, and can be made to fail.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use gamblor::site::Site;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::Folder;

/// The token that the stand-in accepts. No assertion may quote a text that could hold it.
pub const TOKEN: &str = "eyJ0.stand-in.5ecret";

/// The recorder writes this long after a change.
const RECORDER_DELAY: SignedDuration = SignedDuration::from_secs(5);

pub fn time(text: &str) -> Timestamp {
    text.parse().unwrap()
}

/// How the server fails.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// It closes each connection without a word.
    Unreachable,
    /// It answers with status 500, and repeats the token.
    Error,
    /// It has not loaded its entities yet.
    Starting,
    RedirectsTo(String),
    Stalls,
    SendsWithoutEnd,
}

struct Entity {
    attributes: Value,
    /// Each state, and when it began.
    history: Vec<(Timestamp, String)>,
}

/// Gives an action's response for its data at a time, or `None` if the action fails.
type Action = Box<dyn Fn(&Value, Timestamp) -> Option<Value> + Send>;

#[derive(Default)]
pub struct Hass {
    pub now: Timestamp,
    pub fault: Option<Fault>,
    /// Each action that changed something, with its data.
    pub deeds: Vec<(String, Value)>,
    /// The time of each request.
    pub requests: Vec<Timestamp>,
    entities: HashMap<String, Entity>,
    actions: HashMap<String, Action>,
}

impl Hass {
    pub fn set(&mut self, entity: &str, state: impl ToString) {
        let entity = self.entities.entry(entity.to_owned());
        let history = &mut entity.or_insert_with(|| Entity { attributes: json!({}), history: Vec::new() }).history;
        if history.last().is_none_or(|(_, last)| *last != state.to_string()) {
            history.push((self.now, state.to_string()));
        }
    }

    pub fn add(&mut self, entity: &str, state: impl ToString, attributes: Value) {
        self.set(entity, state);
        self.entities.get_mut(entity).unwrap().attributes = attributes;
    }

    pub fn add_action(&mut self, name: &str, action: impl Fn(&Value, Timestamp) -> Option<Value> + Send + 'static) {
        self.actions.insert(name.to_owned(), Box::new(action));
    }

    /// The state of an entity, or `absent`.
    pub fn state(&self, entity: &str) -> String {
        self.entities.get(entity).map_or("absent", |entity| &entity.history.last().unwrap().1).to_owned()
    }

    pub fn attributes(&self, entity: &str) -> Value {
        self.entities[entity].attributes.clone()
    }

    pub fn history(&self, entity: &str) -> Vec<(Timestamp, String)> {
        self.entities[entity].history.clone()
    }

    /// Forgets the entities that were set through the API.
    pub fn restart(&mut self) {
        self.entities.retain(|name, _| !name.contains(".gamblor_"));
    }

    fn answer(&mut self, method: &str, target: &str, body: &Value) -> (u16, Value) {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let is_starting = self.fault == Some(Fault::Starting);
        match (method, &path.split('/').skip(2).collect::<Vec<_>>()[..]) {
            ("GET", ["core", "state"]) => (200, json!({"state": if is_starting { "STARTING" } else { "RUNNING" }})),
            ("GET", ["states", name]) => match self.entities.get(*name).filter(|_| !is_starting) {
                Some(Entity { attributes, history }) => {
                    let (since, state) = history.last().unwrap();
                    (200, json!({"state": state, "attributes": attributes, "last_changed": since.to_string()}))
                }
                None => (404, json!({"message": "Entity not found."})),
            },
            ("POST", ["states", name]) => {
                self.add(name, body["state"].as_str().unwrap(), body["attributes"].clone());
                (200, json!({}))
            }
            ("GET", ["history", "period", start]) => (200, self.recorded(time(start), query)),
            ("POST", ["services", domain, name]) => self.perform(&format!("{domain}.{name}"), body, query),
            _ => (404, Value::Null),
        }
    }

    fn recorded(&self, start: Timestamp, query: &str) -> Value {
        let field = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        let end = field("end_time").map_or(start + SignedDuration::from_hours(24), time).min(self.now - RECORDER_DELAY);
        let Some(entity) = self.entities.get(field("filter_entity_id").unwrap()) else { return json!([]) };
        let first = entity.history.partition_point(|&(since, _)| since <= start).saturating_sub(1);
        let changes = entity.history[first..].iter().take_while(|&&(since, _)| since < end);
        let change = |(since, state): &(Timestamp, String)| json!({"state": state, "last_changed": start.max(*since).to_string()});
        json!([changes.map(change).collect::<Value>()])
    }

    fn perform(&mut self, action: &str, data: &Value, query: &str) -> (u16, Value) {
        match (action, self.actions.get(action)) {
            (_, Some(respond)) if query == "return_response" => match respond(data, self.now) {
                Some(response) => (200, json!({"changed_states": [], "service_response": response})),
                None => (500, json!("Server got itself in trouble")),
            },
            ("switch.turn_on" | "switch.turn_off" | "script.turn_on", _) => {
                if let Some(state) = action.strip_prefix("switch.turn_") {
                    self.set(data["entity_id"].as_str().unwrap(), state);
                }
                self.deeds.push((action.to_owned(), data.clone()));
                (200, json!([]))
            }
            _ => (400, json!("400: Bad Request")),
        }
    }
}

/// A running server, and a folder for its site file.
pub struct StandIn {
    pub url: String,
    pub folder: Folder,
    hass: Arc<Mutex<Hass>>,
}

impl StandIn {
    pub fn start(now: Timestamp) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let hass = Arc::new(Mutex::new(Hass { now, ..Hass::default() }));
        let shared = hass.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let hass = shared.clone();
                thread::spawn(move || serve(&stream, &hass));
            }
        });
        Self { url, folder: Folder::with(&[("token.txt", TOKEN)]), hass }
    }

    pub fn hass(&self) -> MutexGuard<'_, Hass> {
        self.hass.lock().unwrap()
    }

    /// Writes `home.toml`: these keys, and a section that names this server and has `more` keys.
    pub fn write_site(&self, keys: &str, more: &str) {
        let url = &self.url;
        self.folder.write(
            "home.toml",
            format!("{keys}\n[home-assistant]\nurl = \"{url}\"\ntoken-file = \"token.txt\"\n{more}"),
        );
    }

    pub fn site(&self) -> Site {
        Site::read(self.folder.path("home.toml")).unwrap()
    }
}

/// Answers the requests of one connection.
fn serve(mut stream: &TcpStream, hass: &Mutex<Hass>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut reader = BufReader::new(stream);
    loop {
        let head: Vec<String> =
            reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let Some([method, target, _]) =
            head.first().and_then(|line| <[&str; 3]>::try_from(Vec::from_iter(line.split(' '))).ok())
        else {
            return Ok(());
        };
        let header = |name: &str| {
            head.iter().filter_map(|line| line.split_once(": ")).find(|(own, _)| own.eq_ignore_ascii_case(name))
        };
        let mut body = vec![0; header("content-length").map_or(0, |(_, length)| length.parse().unwrap())];
        reader.read_exact(&mut body)?;
        let authorization = header("authorization").map_or("", |(_, value)| value);

        let mut hass = hass.lock().unwrap();
        let now = hass.now;
        hass.requests.push(now);
        let (status, json) = match hass.fault.clone() {
            _ if authorization != format!("Bearer {TOKEN}") => (401, json!("401: Unauthorized")),
            None | Some(Fault::Starting) => {
                hass.answer(method, target, &serde_json::from_slice(&body).unwrap_or_default())
            }
            Some(Fault::Error) => (500, json!(format!("trouble with {authorization}"))),
            Some(fault) => {
                drop(hass);
                return misbehave(stream, &fault, target);
            }
        };
        let text = json.to_string();
        stream
            .write_all(format!("HTTP/1.1 {status} Done\r\nContent-Length: {}\r\n\r\n{text}", text.len()).as_bytes())?;
    }
}

fn misbehave(mut stream: &TcpStream, fault: &Fault, target: &str) -> io::Result<()> {
    match fault {
        Fault::RedirectsTo(url) => {
            write!(stream, "HTTP/1.1 307 Moved\r\nLocation: {url}{target}\r\nContent-Length: 0\r\n\r\n")
        }
        Fault::Stalls => {
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{")?;
            // This returns when the client gives up.
            stream.read(&mut [0]).map(drop)
        }
        Fault::SendsWithoutEnd => {
            stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
            io::copy(&mut io::repeat(b' '), &mut stream).map(drop)
        }
        _ => Ok(()),
    }
}
