//! The site file.

use std::ops::ControlFlow;

use gamblor::site::{Site, Value};
use gamblor::{ErrorKind, Progress, Shell, write};

/// The file is taken to lie among the examples, so that it can name their series.
const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/fuzz.toml");

/// A search is cancelled after this much work. A sound site in steps of a minute would keep the fuzzer for seconds.
const MOST_WORK: u64 = 2_000_000;

/// Every mistake in a site file names its line. A site that has none gives a dispatch that passes `check`.
pub fn site(text: &str) {
    let checked = Site::parse(text, PATH).and_then(|site| {
        if leaves_the_folder(&site) {
            return Ok(());
        }
        let site = site.exact(false).resources(crate::planning::resources().watch(stop_long_work));
        let dispatch = site.dispatch()?;
        let mut saved = Vec::new();
        write::dispatch_json(&dispatch, &mut saved)?;
        write::dispatch_text(&dispatch, write::Style::new(Shell::CommandLine), Vec::new())?;
        let total = site.check(str::from_utf8(&saved).unwrap())?.total();
        let sums = dispatch.flows().iter().map(|flows| flows.cost.abs());
        assert!((total - dispatch.total()).abs() <= 1e-5 * (1.0 + total.abs() + sums.sum::<f64>()), "{total}");
        Ok(())
    });
    if let Err(error) = checked {
        assert_ne!(error.kind(), ErrorKind::IllegalPlan, "{error}");
        assert!(error.kind() != ErrorKind::Input || error.to_string().contains("fuzz.toml, line "), "{error}");
    }
}

fn stop_long_work(progress: Progress) -> ControlFlow<()> {
    if progress.done > MOST_WORK { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Whether the site may name a file elsewhere, such as a device that never ends.
fn leaves_the_folder(site: &Site) -> bool {
    fn is_elsewhere(value: &Value) -> bool {
        match value {
            Value::List(items) => items.iter().any(is_elsewhere),
            Value::Table(table) => table.settings.iter().any(|setting| is_elsewhere(&setting.value)),
            other => other.text().is_ok_and(|text| text.trim_start().starts_with('/') || text.contains("../")),
        }
    }
    site.sections().flat_map(|section| &section.settings).any(|setting| is_elsewhere(&setting.value))
}
