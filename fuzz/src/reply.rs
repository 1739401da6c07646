//! A reply of Home Assistant's: an entity's state with a series in an attribute, or a history.

use gamblor::read::Options;
use gamblor::site::Intervals;
use gamblor_control::{Change, State, Timeline};
use jiff::Timestamp;
use serde_json::Value;

/// Whatever is read from a reply can be put on a timeline, and its intervals are in order.
pub fn reply(text: &str) {
    let Ok(json) = serde_json::from_str::<Value>(text) else { return };
    if let Some(changes) = Change::all_from_json(&json) {
        let timeline = Timeline::of_changes(&changes, Timestamp::MAX);
        assert!(timeline.extent().is_none_or(|extent| timeline.mean(&extent).is_some()));
        assert_eq!(timeline.usual_length(Timestamp::MIN).is_some(), timeline.first().is_some());
    }
    let Some(state) = State::from_json(json) else { return };
    for series in state.attributes.values().map(Value::to_string) {
        let options = Options::new().tz("Europe/Berlin").resources(crate::planning::resources());
        let Ok(table) = options.tables_in_memory(&[("reply", series.as_bytes())]) else { continue };
        for (key, unit) in [("prices", None), ("solar", Some("Wh"))] {
            let Ok(Intervals { values, .. }) = Intervals::of(&table, key, unit, state.unit()) else { continue };
            assert!(values.is_sorted_by_key(|(time, _)| time.start));
        }
    }
}
