//! What Arrow and pandas note in a Parquet file about its columns.

use std::collections::HashMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gamblor_table::labels::Zone;
use parquet::file::metadata::FileMetaData;
use polars_arrow_format::ipc::planus::ReadAsRoot;
use polars_arrow_format::ipc::{MessageHeaderRef, MessageRef, TypeRef};
use serde_json::Value;

use super::period::Period;

#[derive(Clone, Default)]
pub(super) struct Field {
    pub(super) index: usize,
    pub(super) name: String,
    /// The zone that its instants were shown in.
    pub(super) zone: Option<Zone>,
    /// Whether it is a level of an index.
    pub(super) is_level: bool,
    pub(super) is_duration: bool,
    pub(super) period: Option<Period>,
}

/// The fields, with the levels of any index first, and the names of the lists, which are none.
pub(super) fn of(metadata: &FileMetaData) -> (Vec<Field>, Vec<String>) {
    let noted = |key: &str| metadata.key_value_metadata()?.iter().find(|pair| pair.key == key)?.value.as_deref();
    let mut known = noted("ARROW:schema").and_then(arrow).unwrap_or_default();
    let pandas: Value = noted("pandas").and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
    let listed = |key: &str| pandas[key].as_array().into_iter().flatten();
    for column in listed("columns") {
        let field = known.entry(column["field_name"].as_str().unwrap_or_default().to_owned()).or_default();
        let zone = column["metadata"]["timezone"].as_str().and_then(|zone| Zone::named(zone).ok());
        let numpy_type = column["numpy_type"].as_str().unwrap_or_default();
        field.zone = zone.or(field.zone.take());
        field.is_duration |= numpy_type.starts_with("timedelta");
        field.period = Period::of_type(numpy_type);
    }
    let mut fields = Vec::new();
    let mut lists = Vec::new();
    for (index, column) in metadata.schema_descr().columns().iter().enumerate() {
        let name = column.path().string();
        if column.max_rep_level() > 0 {
            lists.push(name);
            continue;
        }
        let field = known.remove(&name).unwrap_or_default();
        let is_level = listed("index_columns").any(|level| *level == name);
        // pandas names an index even if it had no name.
        let name = if name.starts_with("__index_level_") { String::new() } else { name };
        fields.push(Field { index, name, is_level, ..field });
    }
    fields.sort_by_key(|field| !field.is_level);
    (fields, lists)
}

/// Parquet has no type for durations, and no place for a zone, so only Arrow's own schema shows them.
fn arrow(schema: &str) -> Option<HashMap<String, Field>> {
    let bytes = BASE64_STANDARD.decode(schema).ok()?;
    // The message follows a marker and its length.
    let message = MessageRef::read_as_root(bytes.get(8..)?).ok()?;
    let MessageHeaderRef::Schema(schema) = message.header().ok()?? else { return None };
    let fields = schema.fields().ok()??.iter().flatten().filter_map(|field| {
        let known = match field.type_().ok()?? {
            TypeRef::Duration(_) => Field { is_duration: true, ..Field::default() },
            TypeRef::Timestamp(time) => Field { zone: Zone::named(time.timezone().ok()??).ok(), ..Field::default() },
            _ => return None,
        };
        Some((field.name().ok()??.to_owned(), known))
    });
    Some(fields.collect())
}
