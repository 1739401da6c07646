//! TOML text to settings that know their lines.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::setting::{Line, Section, Setting, Value};
use crate::{Error, Result};

/// The whole of a TOML text as one section. Messages call it `file`.
pub(super) fn parse(text: &str, file: &Path) -> Result<Section> {
    let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let document = Document { file: Arc::new(file.to_owned()), line_ends };
    // The library's own message would quote the line, in which someone may have put a token.
    let table = DeTable::parse(text).map_err(|error| {
        let line = document.line(error.span().unwrap_or_default());
        line.blame(Error::input(format!("this is not TOML: {}", error.message())))
    })?;
    document.section(table.get_ref(), 0..0)
}

struct Document {
    file: Arc<PathBuf>,
    /// The offset of each line feed.
    line_ends: Vec<usize>,
}

impl Document {
    fn line(&self, span: Range<usize>) -> Line {
        Line { file: self.file.clone(), number: 1 + self.line_ends.partition_point(|&end| end < span.start) }
    }

    fn section(&self, table: &DeTable, span: Range<usize>) -> Result<Section> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut settings = Vec::new();
        for (key, value) in entries {
            let line = Some(self.line(key.span()));
            settings.push(Setting { key: key.get_ref().to_string(), value: self.value(value)?, line });
        }
        Ok(Section { settings, line: Some(self.line(span)) })
    }

    fn value(&self, value: &Spanned<DeValue>) -> Result<Value> {
        Ok(match value.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(time) => Value::Text(time.to_string()),
            DeValue::Boolean(flag) => Value::from(*flag),
            DeValue::Float(number) => Value::Literal(number.as_str().trim_start_matches('+').to_owned()),
            DeValue::Integer(number) => {
                let too_large = |_| self.line(value.span()).blame(Error::input("this number is too large"));
                Value::Literal(i64::from_str_radix(number.as_str(), number.radix()).map_err(too_large)?.to_string())
            }
            DeValue::Array(items) => Value::List(items.iter().map(|item| self.value(item)).collect::<Result<_>>()?),
            DeValue::Table(table) => Value::Table(self.section(table, value.span())?),
        })
    }
}
