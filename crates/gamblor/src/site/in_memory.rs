//! A table that a program gave, under the site's `tz`, `at` and other reading options.

use gamblor_read::frame::{self, FrameColumn};
use gamblor_table::Horizon;
use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::MINUTE;
use jiff::Timestamp;

use super::setting::Setting;
use crate::read::{LabelsAt, Options};
use crate::{Error, Result, Table};

/// The table itself, if its steps are already those that `timing` asks for: they are in the zone of `tz`, and any `at`
/// is an instant within the first. A controller asks so in every round, and the reader takes longer than the solver.
pub(super) fn as_it_is(table: &Table, timing: &[Setting]) -> Option<Table> {
    let mut table = table.clone();
    for setting in timing {
        let times = table.labels.as_times()?;
        let zone = times.zone()?;
        let text = setting.value.text().ok()?;
        match setting.key.as_str() {
            "tz" if zone.name() == Some(text) => {
                table.horizon = Horizon { tz: Some(text.to_owned()), zone: Some(zone.clone()), ..Horizon::default() };
            }
            "at" if table.horizon.tz.is_some() => {
                let instant = text.parse::<Timestamp>().ok()?.as_microsecond();
                let minute = instant - instant.rem_euclid(MINUTE);
                table.horizon.at = Some((times.begin(0)..times.end(0)).contains(&minute).then_some(minute)?);
                table.horizon.is_start_chosen = true;
            }
            _ => return None,
        }
    }
    Some(table)
}

/// The table, cut and gathered as the rows of a file would be.
pub(super) fn arranged(table: &Table, options: Options) -> Result<Table> {
    let times = table.labels.as_times().ok_or_else(|| Error::input("its steps must be times"))?;
    let ticks: Vec<i64> = (0..times.count()).map(|step| times.begin(step)).collect();
    let offsets = times.zone().map(|zone| ticks.iter().map(|&tick| zone.offset(tick)).collect());
    let zone = times.zone().and_then(Zone::name).map(str::to_owned);
    let index = FrameColumn::Times { ticks, offsets, zone };
    Ok(frame::indexed(table, "time", index, &options.labels(LabelsAt::Start))?.table)
}
