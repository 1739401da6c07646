//! Archives, workbooks and Parquet.

use std::io::{Cursor, Write};
use std::sync::Once;

use gamblor::read::Options;
use gamblor::{Edges, Rules};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::file::rewards;
use crate::planning::survives_saving;

const WORKBOOK: [(&str, &str); 5] = [
    ("[Content_Types].xml", "<Types/>"),
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="w" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#,
    ),
    ("xl/workbook.xml", r#"<workbook><sheets><sheet name="S" sheetId="1" r:id="s"/></sheets></workbook>"#),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/s.xml"/></Relationships>"#,
    ),
    (
        "xl/styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="46"/></cellXfs></styleSheet>"#,
    ),
];

/// An archive that reads can be planned.
pub fn zip(bytes: &[u8]) {
    if let Ok(table) = rewards(bytes, &Options::new()) {
        survives_saving(&table, &Edges::implied(), &Rules::new());
    }
}

/// So can a workbook. The bytes are the XML of its one sheet, since a changed archive would fail on its checksums.
pub fn xlsx(sheet: &[u8]) {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let parts = WORKBOOK.map(|(name, xml)| (name, xml.as_bytes()));
    for (name, bytes) in parts.into_iter().chain([("xl/worksheets/s.xml", sheet)]) {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        archive.write_all(bytes).unwrap();
    }
    zip(&archive.finish().unwrap().into_inner());
}

/// So can a Parquet file.
pub fn parquet(bytes: &[u8]) {
    // The reader turns its library's panics into errors, which libFuzzer's hook would not wait for. Others still abort.
    static UNHOOKED: Once = Once::new();
    UNHOOKED.call_once(|| drop(std::panic::take_hook()));
    zip(bytes);
}
