//! Amounts with their units, and a file as the series of a fee or of carbon.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use gamblor::read::Options;
use gamblor::{CarbonPrice, Edges, EnergyRange, Fee, Interval, Percent, Power, Price, Profile, Rules, Series, Table};

use crate::file::rewards;
use crate::planning::survives_saving;

/// Five hours at two places, in the night in which the clocks go back.
const PRICES: &str = "time,North [€/MWh],South [€/MWh]
2025-10-26T00:00+02:00,80.5,61
2025-10-26T01:00+02:00,-3.25,
2025-10-26T02:00+02:00,12,12
2025-10-26T02:00+01:00,95,40.01
2025-10-26T03:00+01:00,70,0
";

static TABLE: LazyLock<Table> =
    LazyLock::new(|| Options::new().tz("Europe/Berlin").tables_in_memory(&[("prices", PRICES)]).unwrap());

/// Each amount reads back as it is printed, and a load can be planned with any of them. Leading lines such as
/// `--tax=19%` are its options. The rest is a file, which serves as a fee and then as the intensity of carbon.
pub fn series(mut text: &str) {
    let mut rules = Rules::new().minimize().power("7kW".parse().unwrap());
    while let Some((line, rest)) = text.strip_prefix("--").and_then(|options| options.split_once('\n')) {
        let (name, value) = line.split_once('=').unwrap_or((line, ""));
        every_amount_reads_back(value);
        // A series that names a file of this machine is not read.
        rules = rules.clone().set(name, value).ok().filter(|changed| changed.paths().is_empty()).unwrap_or(rules);
        text = rest;
    }
    let edges = Edges::complete();
    match rewards(text.as_bytes(), &Options::new()) {
        Ok(series) => {
            survives_saving(&TABLE, &edges, &rules.clone().fee(series.clone()));
            survives_saving(&TABLE, &edges, &rules.carbon(series));
        }
        Err(_) => survives_saving(&TABLE, &edges, &rules),
    }
}

fn every_amount_reads_back(text: &str) {
    reads_back::<CarbonPrice>(text);
    reads_back::<EnergyRange>(text);
    reads_back::<Fee>(text);
    reads_back::<Interval>(text);
    reads_back::<Percent>(text);
    reads_back::<Power>(text);
    reads_back::<Price>(text);
    reads_back::<Profile>(text);
    reads_back::<Series>(text);
}

/// Spellings are compared, since NaN is not equal to itself.
fn reads_back<T: FromStr<Err: Debug> + Display>(text: &str) {
    let Ok(amount) = text.parse::<T>() else { return };
    let printed = amount.to_string();
    assert_eq!(printed.parse::<T>().unwrap().to_string(), printed, "from {text:?}");
}
