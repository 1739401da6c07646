//! Numbers and times, one a line, alone and as a column of a table.

use gamblor::read::{Options, Repeats};
use gamblor::{Edges, Number, Rules, Step, Table};

use crate::file::rewards;
use crate::planning::survives_saving;

/// A number reads back as it is printed and agrees with `f64`, and a column of numbers can be planned.
pub fn number(text: &str) {
    for line in text.lines() {
        let Ok(number) = line.parse::<Number>() else { continue };
        assert_eq!(number.to_string().parse::<Number>().unwrap(), number);
        let float: f64 = line.trim().parse().unwrap();
        assert!((number.to_f64() - float).abs() <= float.abs() * 1e-15, "{number} is not {float}");
    }
    let rows: String = text.lines().zip(1..).map(|(line, step)| format!("{step},{},1\n", quoted(line))).collect();
    if let Ok(table) = rewards(format!("step,North,South\n{rows}").as_bytes(), &Options::new()) {
        survives_saving(&table, &Edges::complete(), &Rules::new());
    }
}

/// A time that is printed for a step finds that step, with and without a zone and gathering.
pub fn time(text: &str) {
    let rows: String = text.lines().map(|line| format!("{},1,2\n", quoted(line))).collect();
    let file = format!("time,North,South\n{rows}");
    let berlin = Options::new().tz("Europe/Berlin");
    let daily = Options::new().tz("America/Santiago").every("1d".parse::<gamblor::Span>().unwrap());
    for options in [Options::new(), berlin, daily.repeats(Repeats::Sum)] {
        if let Ok(table) = rewards(file.as_bytes(), &options) {
            times_find_their_steps(&table);
            // As `--pin` would give them. Most name no step.
            text.lines().for_each(|line| drop(table.labels().find(line)));
        }
    }
}

fn times_find_their_steps(table: &Table) {
    let labels = table.labels();
    for step in [0, table.steps() / 2, table.steps() - 1].map(Step) {
        // A time of day with no date may come round again.
        if let Some(label) =
            labels.label(step).filter(|label| labels.until(step).is_some() && label.find(':') != Some(2))
        {
            assert_eq!(labels.find(&label).unwrap(), step, "{label}");
        }
    }
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}
