//! What a workbook says of itself that its reader does not pass on.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::ops::RangeInclusive;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

type Attributes = HashMap<String, String>;

/// Whether the formulas are yet to be calculated, so that whatever values they have only stand in for them.
pub(super) fn is_uncalculated(file: &File) -> bool {
    elements(file, "xl/workbook.xml", "calcPr").iter().any(|settings| is_set(settings, "fullCalcOnLoad"))
}

/// The columns of a sheet that are hidden, counted from 0.
pub(super) fn hidden_columns(file: &File, sheet: &str) -> Option<Vec<RangeInclusive<usize>>> {
    let find = |part, element, key: &str, value: &str| {
        elements(file, part, element).into_iter().find(|found| found.get(key).is_some_and(|found| found == value))
    };
    let id = find("xl/workbook.xml", "sheet", "name", sheet)?.remove("id")?;
    let target = find("xl/_rels/workbook.xml.rels", "Relationship", "Id", &id)?.remove("Target")?;
    let columns = elements(file, &target.strip_prefix('/').map_or(format!("xl/{target}"), str::to_owned), "col");
    let bound = |columns: &Attributes, key: &str| columns.get(key)?.parse::<usize>().ok()?.checked_sub(1);
    let hidden = columns.iter().filter(|columns| is_set(columns, "hidden"));
    hidden.map(|columns| Some(bound(columns, "min")?..=bound(columns, "max")?)).collect()
}

fn is_set(attributes: &Attributes, key: &str) -> bool {
    attributes.get(key).is_some_and(|value| value == "1" || value == "true")
}

/// The elements of one name in a part, as far as its cells. What is wrong with the part is for its reader to say.
fn elements(file: &File, part: &str, name: &str) -> Vec<Attributes> {
    let mut found = Vec::new();
    let mut buffer = Vec::new();
    let Ok(mut archive) = ZipArchive::new(file) else { return found };
    let Ok(mut xml) = archive.by_name(part).map(|part| Reader::from_reader(BufReader::new(part))) else { return found };
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().into_inner() == name => {
                let attributes = tag.attributes().flatten().filter_map(|attribute| {
                    let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
                    Some((attribute.key.local_name().into_inner().to_owned(), value.into_owned()))
                });
                found.push(attributes.collect());
            }
            Ok(Event::Start(tag)) if tag.local_name().into_inner() == "sheetData" => return found,
            Ok(Event::Eof) | Err(_) => return found,
            Ok(_) => {}
        }
    }
}
