//! Putting a page's files, its heading and its figures into one document.

use std::io::{self, Write};

use serde::Serialize;

use super::answer::Answer;
use crate::Result;

/// The text of these files of one folder of `page/`, joined.
macro_rules! joined {
    ($folder:literal: $($name:literal),*) => {
        concat!($(include_str!(concat!("page/", $folder, "/", $name))),*)
    };
}

const MARKUP: &str = include_str!("page/shared/page.html");
const STYLES: &str =
    joined!("shared": "colours.css", "page.css", "legend.css", "lists.css", "stacked.css", "print.css");

/// JavaScript modules, each after those that it imports. A page's are joined into one, so their top-level names differ.
const SHARED_SCRIPTS: &str = joined!("shared":
    "dom.js", "numbers.js", "figures.js", "view.js", "theme.js", "canvas.js", "paper.js", "names.js", "ticks.js",
    "axis.js", "scale.js", "stairs.js", "readout.js", "controls.js", "choice.js", "toolbar.js", "tables.js",
    "calendar.js", "calendar-controls.js", "provenance.js"
);

/// What one kind of report adds to the shared page.
pub(super) struct Page {
    sections: &'static str,
    scripts: &'static str,
}

pub(super) const PLAN_PAGE: Page = Page {
    sections: include_str!("page/plan/sections.html"),
    scripts: joined!("plan":
        "plans.js", "colours.js", "gutter.js", "route.js", "map.js", "lines.js", "chart.js", "running.js",
        "cells.js", "layout.js", "trail.js", "grid.js", "labels.js", "graph.js", "slider.js", "lists.js",
        "buttons.js", "periods.js"
    ),
};

pub(super) const DISPATCH_PAGE: Page = Page {
    sections: include_str!("page/dispatch/sections.html"),
    scripts: joined!("dispatch": "series.js", "plots.js", "chart.js", "lists.js"),
};

/// The part of the page that can be read without its script, as in a mail preview.
pub(super) struct Heading {
    pub(super) title: String,
    pub(super) answer: Answer,
    /// Why the answer may surprise, as when nothing is played.
    pub(super) hints: Vec<String>,
}

/// Fills each `<!--@slot-->` of the markup in one pass, so that what fills one is never taken for another.
pub(super) fn write(page: &Page, heading: &Heading, figures: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    let mut parts = MARKUP.split("<!--@");
    out.write_all(parts.next().unwrap_or_default().as_bytes())?;
    for (slot, rest) in parts.filter_map(|part| part.split_once("-->")) {
        let filling = match slot {
            "title" => escaped(&heading.title),
            "answer" => escaped(&heading.answer.answer),
            "gain" => escaped(&heading.answer.gain),
            "hints" => escaped(&heading.hints.join("\n")),
            "version" => env!("CARGO_PKG_VERSION").to_owned(),
            "sections" => page.sections.to_owned(),
            "style" => format!("<style>\n{STYLES}</style>"),
            "script" => {
                let script = without_imports(SHARED_SCRIPTS) + &without_imports(page.scripts);
                format!("<script type=\"module\">\n{script}</script>")
            }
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

/// Takes out each `import` statement, from the start of its line to its semicolon.
fn without_imports(modules: &str) -> String {
    let mut parts = modules.split("\nimport ");
    let first = parts.next().unwrap_or_default();
    parts.fold(first.to_owned(), |script, part| script + part.split_once(';').map_or("", |(_, rest)| rest))
}

/// Text for an element. No slot is in an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
