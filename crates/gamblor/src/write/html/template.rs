//! Putting the page's files, its heading and its figures into one document.

use std::io::{self, Write};

use serde::Serialize;

use super::answer::Answer;
use crate::Result;

const MARKUP: &str = include_str!("page/page.html");
const STYLES: &[&str] = &[
    include_str!("page/colours.css"),
    include_str!("page/page.css"),
    include_str!("page/legend.css"),
    include_str!("page/lists.css"),
    include_str!("page/phone.css"),
    include_str!("page/print.css"),
];

/// JavaScript modules, each after those that it imports. They are joined into one, so their top-level names differ.
const SCRIPTS: &[&str] = &[
    include_str!("page/figures.js"),
    include_str!("page/view.js"),
    include_str!("page/colours.js"),
    include_str!("page/canvas.js"),
    include_str!("page/names.js"),
    include_str!("page/axis.js"),
    include_str!("page/scale.js"),
    include_str!("page/route.js"),
    include_str!("page/map.js"),
    include_str!("page/lines.js"),
    include_str!("page/chart.js"),
    include_str!("page/running.js"),
    include_str!("page/readout.js"),
    include_str!("page/toolbar.js"),
    include_str!("page/controls.js"),
    include_str!("page/layout.js"),
    include_str!("page/trail.js"),
    include_str!("page/grid.js"),
    include_str!("page/labels.js"),
    include_str!("page/graph.js"),
    include_str!("page/slider.js"),
    include_str!("page/tables.js"),
    include_str!("page/lists.js"),
    include_str!("page/calendar.js"),
    include_str!("page/periods.js"),
];

/// The part of the page that can be read without its script, as in a mail preview.
pub(super) struct Heading {
    pub(super) title: String,
    pub(super) answer: Answer,
    /// Why the answer may surprise, as when nothing is played.
    pub(super) hints: Vec<String>,
}

/// Fills each `<!--@slot-->` of the markup in one pass, so that what fills one is never taken for another.
pub(super) fn write(heading: &Heading, figures: &impl Serialize, mut out: impl Write) -> Result<()> {
    let mut parts = MARKUP.split("<!--@");
    out.write_all(parts.next().unwrap_or_default().as_bytes())?;
    for (slot, rest) in parts.filter_map(|part| part.split_once("-->")) {
        let filling = match slot {
            "title" => escaped(&heading.title),
            "answer" => escaped(&heading.answer.answer),
            "gain" => escaped(&heading.answer.gain),
            "hints" => escaped(&heading.hints.join("\n")),
            "version" => env!("CARGO_PKG_VERSION").to_owned(),
            "style" => format!("<style>\n{}</style>", STYLES.concat()),
            "script" => format!("<script type=\"module\">\n{}</script>", script()),
            "figures" => {
                // With no `<` in it, nothing can end the element or open a comment.
                let json = serde_json::to_string(figures).map_err(io::Error::from)?.replace('<', "\\u003c");
                format!("<script type=\"application/json\" id=\"figures\">{json}</script>")
            }
            _ => unreachable!("page.html has a slot called {slot}"),
        };
        write!(out, "{filling}{rest}")?;
    }
    Ok(())
}

fn script() -> String {
    SCRIPTS.iter().flat_map(|module| module.split_inclusive('\n')).filter(|line| !line.starts_with("import ")).collect()
}

/// Text for an element. No slot is in an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
