//! Series and tariffs, from their files to the numbers on each step.

use std::fs;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use super::adjusted::adjusted;
use super::aligned::Aligned;
use super::prices::{Prices, Tariff};
use crate::read::Options;
use crate::table::CellType;
use crate::{Number, Result, Rules, Series, Shell, Step, Table};

const PRICES: &str = "time,price [€/MWh]\n2024-11-12 01:00,300\n2024-11-12 02:00,100\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn read(options: &Options, text: &str) -> Table {
    options.tables_in_memory(&[("prices", text)]).unwrap()
}

/// The prices of a table under options such as `tax=19%`, where the file `s.csv` holds a series.
fn prices(table: &Table, series: &str, options: &[&str]) -> Result<Prices, String> {
    let folder = folder(&[("s.csv", series)]);
    let priced = || {
        let mut rules = Rules::new().minimize();
        for (name, value) in options.iter().filter_map(|option| option.split_once('=')) {
            rules = rules.set_in(folder.path(), name, value)?;
        }
        let tariff = Tariff::read(&rules, table)?;
        tariff.prices(&tariff.spacing(table)?.map_or(Ok(table.clone()), |spacing| table.finer(spacing))?)
    };
    priced().map_err(|error: crate::Error| error.message().text(Shell::CommandLine).to_owned())
}

/// Every cell, step by step, with `x` for a closed one.
fn cells(table: &Table) -> String {
    let all = (0..table.steps()).flat_map(|step| table.rewards(Step(step)).unwrap());
    Vec::from_iter(all.map(|cell| cell.map_or("x".to_owned(), |number| number.to_string()))).join(" ")
}

fn paid(file: &str, series: &str, options: &[&str]) -> Result<String, String> {
    prices(&read(&Options::new(), file), series, options).map(|prices| cells(&prices.paid))
}

#[test]
fn fees_are_added_before_tax_and_exactly() {
    let options = ["fee=17ct/kWh", "fee=-0.001/kWh@Tue 02:00..06:00", "fee=1/kWh@Sat-Sun 0..24", "tax=8.1%"];
    assert_eq!(paid(PRICES, "", &options).unwrap(), "508.07 290.789");
    let in_cents = "time,ct/kWh\n2024-11-12 01:00,0.123456789\n2024-11-12 02:00,\n";
    assert_eq!(paid(in_cents, "", &["fee=0.1€/kWh", "tax=7.7%"]).unwrap(), "10.902962961753 x");
}

#[test]
fn a_table_that_its_hours_have_closed_is_still_summed_in_64_bits() {
    let table = read(&Options::new().hours("02:00..06:00"), PRICES);
    let paid = prices(&table, "", &["fee=17ct/kWh", "tax=19%"]).unwrap().paid;
    assert_eq!((cells(&paid).as_str(), paid.format.cell_type), ("x 321.3", CellType::I64));
}

#[test]
fn the_steps_are_the_finest_of_all() {
    let halves = "time,fee [ct/kWh]\n2024-11-12 01:00,1\n2024-11-12 01:30,2\n2024-11-12 02:00,3\n2024-11-12 02:30,4\n";
    assert_eq!(paid(PRICES, halves, &["fee=s.csv"]).unwrap(), "310 320 130 140");
    let offset = "time,fee\n2024-11-12 00:30,1\n2024-11-12 01:30,2\n2024-11-12 02:30,3\n";
    assert_eq!(paid(PRICES, offset, &["fee=s.csv:fee[€/MWh]"]).unwrap(), "301 302 102 103");
    let daily = "date,fee [€/MWh]\n2024-11-11,1\n2024-11-12,2\n";
    assert_eq!(paid(PRICES, daily, &["fee=s.csv"]).unwrap(), "302 102");
    assert_eq!(paid(PRICES, "", &["fee=1/MWh@01:30..02:00"]).unwrap(), "300 301 100 100");
}

#[test]
fn a_series_is_aligned_by_the_clock_that_it_has() {
    let table = read(&Options::new().tz("Europe/Berlin"), PRICES);
    let paid = |series| cells(&prices(&table, series, &["fee=s.csv"]).unwrap().paid);
    assert_eq!(paid("time,€/MWh\n2024-11-12 00:00Z,1\n2024-11-12 01:00Z,2\n2024-11-12 02:00Z,3\n"), "301 102");
    assert_eq!(paid("time,€/MWh\n2024-11-12 00:00,1\n2024-11-12 01:00,2\n2024-11-12 02:00,3\n"), "302 103");
    assert_eq!(paid("time,€/MWh\n00:00,1\n01:00,2\n02:00,3\n"), "302 103");
}

#[test]
fn each_place_may_have_its_own_carbon() {
    let table = read(&Options::new(), "time,A [€/kWh],B [€/kWh]\n2024-11-12 01:00,0.1,0.2\n2024-11-12 02:00,0.3,0.4\n");
    let carbon = "time,C [kg/MWh],B [kg/kWh],A\n2024-11-12 01:00,1,0.05,400\n2024-11-12 02:00,1,0.06,500\n";
    let options = ["carbon=s.csv", "carbon-price=100/t", "worth=0.2/kWh", "efficiency=50%", "max-price=30ct/kWh"];
    let prices = prices(&table, carbon, &options).unwrap();
    assert_eq!(cells(&prices.paid), "0.1 0.2 0.3 0.4");
    assert_eq!(cells(&prices.carbon.unwrap()), "400 50 500 60");
    assert_eq!(cells(&prices.choice.unwrap()), "0.04 0.105 0.25 x");
}

#[test]
fn the_ceiling_is_on_the_price_after_fees_and_tax() {
    let options = ["fee=0.1/kWh", "tax=25%", "max-price=0.25/kWh", "unit=kWh"];
    for table in [Table::from_rows([[0.1], [0.1001]]), Table::from_cells(vec![0.1, 0.1001], 1)] {
        let prices = prices(&table.unwrap(), "", &options).unwrap();
        assert_eq!(cells(&prices.choice.unwrap()), "0.25 x");
        assert!(!prices.choice_differs);
    }
}

#[test]
fn a_refusal_names_the_series_and_the_cause() {
    let series = |heading: &str| format!("time,{heading}\n2024-11-12 01:00,1\n2024-11-12 02:00,2\n");
    let in_pence = series("p/kWh");
    let plain = series("price_per_kwh");
    let in_utc = "time,€/kWh\n2024-11-12 01:00Z,1\n2024-11-12 02:00Z,2\n";
    let early = "time,€/kWh\n2024-11-12 00:00,1\n2024-11-12 01:00,2\n";
    let two = "time,a [€/kWh],b [€/kWh]\n2024-11-12 01:00,1,1\n2024-11-12 02:00,2,2\n";
    let cases: &[(&str, &str, &[&str], &str)] = &[
        (PRICES, "", &["fee=0.17"], "--fee 0.17: it needs its unit, such as €/kWh"),
        (PRICES, "", &["fee=7kWh"], "--fee 7kWh: kWh is not the unit of a price"),
        (PRICES, "", &["fee=0,17/kWh"], "--fee 0,17/kWh: it is neither a file nor an amount"),
        (PRICES, &series("grid"), &["fee=s.csv"], "--fee s.csv: \"grid\" shows no unit of a price"),
        (PRICES, &series("€/kWh"), &["fee=s.csv[ct/kWh]"], "the unit ct/kWh contradicts the heading"),
        (PRICES, &series("NOK/kWh"), &["fee=s.csv"], "--fee s.csv: it is in NOK, but the table is in €"),
        (PRICES, early, &["fee=s.csv"], "--fee s.csv: it ends too early, and has no value at 2024-11-12T02:00"),
        (PRICES, &series("€/kWh").replace(",1", ",").replace(",2", ","), &["fee=s.csv"], "it holds no numbers"),
        (PRICES, in_utc, &["fee=s.csv"], "its labels are in UTC, and the table's have no zone"),
        (PRICES, two, &["fee=s.csv"], "name one, as in FILE:COLUMN"),
        (PRICES, two, &["carbon=s.csv:a"], "--carbon s.csv:a: it is in €, which is no mass"),
        (PRICES, &series("renewable (%)"), &["carbon=s.csv"], "shows no unit of an intensity"),
        (PRICES, &series("emissions per MWh"), &["carbon=s.csv"], "its unit shows no mass, as kg/MWh would"),
        (PRICES, "", &["fee=1/kWh@01:30..02:00", "quota=1"], "give --quota as a time"),
        (PRICES, "", &["fee=1/kWh", "unit=kWh"], "--unit kWh contradicts the heading \"price [€/MWh]\""),
        (PRICES, "", &["tax=-100%"], "it must be above -100%"),
        (PRICES, "", &["carbon-price=100/t"], "--carbon-price needs --carbon"),
        (&in_pence, "", &["worth=0.2/kWh"], "the table is in p, so say which is meant: p/kWh or GBP/kWh"),
        (&in_pence, "", &["carbon=300", "carbon-price=100/t"], "p/t or GBP/t"),
        (&series("price [ct]"), "", &["fee=0.2/kWh", "unit=kWh"], "the table is in ct"),
        (&plain, "", &["max-price=30ct/kWh"], "no heading shows whether the table is"),
        (&plain, "", &["fee=1€/kWh", "fee=1$/kWh"], "it is in $, but another amount is in €"),
        (&series("price"), "", &["fee=1/kWh"], "--fee needs to know what the table's numbers are per"),
    ];
    for (file, series, options, expected) in cases {
        let said = paid(file, series, options).unwrap_err();
        assert!(said.contains(expected), "{options:?}: {said}");
    }
}

#[test]
fn an_option_that_a_refusal_names_reaches_the_series() {
    let ambiguous = "time,€/MWh\n12/11/2024 01:00,1\n12/11/2024 02:00,2\n";
    assert!(paid(PRICES, ambiguous, &["fee=s.csv"]).unwrap_err().contains("FILE[OPTION=VALUE]"));
    assert_eq!(paid(PRICES, ambiguous, &["fee=s.csv[date-order=dmy]"]).unwrap(), "301 102");
    let table = read(&Options::new().set("date-order", "dmy").unwrap(), PRICES);
    assert_eq!(cells(&prices(&table, ambiguous, &["fee=s.csv"]).unwrap().paid), "301 102");
}

#[test]
fn an_option_that_moves_the_tables_times_is_not_guessed_for_a_series() {
    let series = "time,€/MWh\n2024-11-12 00:00,1\n2024-11-12 01:00,2\n2024-11-12 02:00,3\n2024-11-12 03:00,4\n";
    let paid = |table: &Table, series: &str, fee| prices(table, series, &[fee]).map(|prices| cells(&prices.paid));

    let in_utc = read(&Options::new().file_tz("UTC").tz("Europe/Berlin"), PRICES);
    let said = paid(&in_utc, series, "fee=s.csv").unwrap_err();
    assert!(said.contains("put [file-tz=UTC] or [file-tz=Europe/Berlin] after its name"), "{said}");
    assert_eq!(paid(&in_utc, series, "fee=s.csv[file-tz=UTC]").unwrap(), "302 103");
    assert_eq!(paid(&in_utc, series, "fee=s.csv[file-tz=Europe/Berlin]").unwrap(), "303 104");
    assert_eq!(paid(&in_utc, &series.replace(":00,", ":00+01:00,"), "fee=s.csv").unwrap(), "303 104");

    let in_berlin = read(&Options::new().file_tz("Europe/Berlin").tz("Europe/Berlin"), PRICES);
    assert_eq!(paid(&in_berlin, &series.replace("time", "time (UTC)"), "fee=s.csv").unwrap(), "301 102");

    let by_ends = read(&Options::new().set("labels", "end").unwrap(), PRICES);
    assert!(paid(&by_ends, series, "fee=s.csv").unwrap_err().contains("[labels=end] or [labels=start]"));
    assert_eq!(paid(&by_ends, series, "fee=s.csv[labels=end]").unwrap(), "302 103");
    assert_eq!(paid(&by_ends, series, "fee=s.csv[labels=start]").unwrap(), "301 102");
}

/// The mean kW on the two hours of `PRICES`, and how many notes there are on a register.
fn kilowatts(series: &str) -> Result<(Vec<f64>, usize)> {
    let mut loaded =
        Series::from(read(&Options::new(), series)).load_beside("demand", &read(&Options::new(), PRICES))?;
    let powers = loaded.kilowatts(&read(&Options::new(), PRICES))?;
    let on_register = loaded.notes.iter().filter(|note| note.to_string().contains("register")).count();
    Ok((powers.into_iter().map(Number::to_f64).collect(), on_register))
}

/// Two days of hours under a heading.
fn hourly(heading: &str, value: impl Fn(i32) -> i32) -> String {
    let rows = (0..48).map(|hour| format!("2024-11-{} {:02}:00,{}\n", 11 + hour / 24, hour % 24, value(hour)));
    format!("time,{heading}\n{}", String::from_iter(rows))
}

#[test]
fn powers_and_energies_become_mean_kilowatts() {
    let halves = "\n2024-11-12 01:00,100\n2024-11-12 01:30,300\n2024-11-12 02:00,0\n2024-11-12 02:30,500\n";
    assert_eq!(kilowatts(&format!("time,demand [W]{halves}")).unwrap(), (vec![0.2, 0.25], 0));
    assert_eq!(kilowatts(&format!("time,demand_wh{halves}")).unwrap(), (vec![0.4, 0.5], 0));
    let mixed = "start,end,kWh\n2024-11-12 01:00,2024-11-12 02:00,3\n\
                 2024-11-12 02:00,2024-11-12 02:30,1\n2024-11-12 02:30,2024-11-12 03:00,4\n";
    assert_eq!(kilowatts(mixed).unwrap(), (vec![3.0, 5.0], 0));
    for heading in ["demand", "sun [W/m2]", "price [€/kWh]"] {
        assert!(kilowatts(&format!("time,{heading}{halves}")).unwrap_err().to_string().contains("shows no unit"));
    }
    for heading in ["demand [k W]", "demand [0.1 kWh]"] {
        assert!(kilowatts(&format!("time,{heading}{halves}")).unwrap_err().to_string().contains("has a factor"));
    }
}

#[test]
fn energies_at_uneven_times_must_say_which_interval_is_theirs() {
    let rows = ",kWh\n2024-11-12 01:00,2\n2024-11-12 03:00,1\n2024-11-12 03:47,4\n2024-11-12 05:11,3\n";
    assert!(kilowatts(&format!("time{rows}")).unwrap_err().to_string().contains("before its time or after it"));
    assert_eq!(kilowatts(&format!("start{rows}")).unwrap().0, [1.0, 1.0]);
}

#[test]
fn a_register_gives_its_differences() {
    assert_eq!(kilowatts(&hourly("kWh", |hour| 9000 + hour * hour)).unwrap(), (vec![51.0, 53.0], 1));
    assert_eq!(kilowatts(&hourly("kWh", |hour| hour % 24 * 2)).unwrap(), (vec![2.0, 2.0], 1));
    assert_eq!(kilowatts(&hourly("kW", |hour| hour)).unwrap(), (vec![25.0, 26.0], 0));
    assert_eq!(kilowatts(&hourly("kWh", |_| 2)).unwrap(), (vec![2.0, 2.0], 0));
    assert_eq!(kilowatts(&hourly("kWh", |hour| if hour % 24 < 2 { 0 } else { 7 })).unwrap(), (vec![0.0, 7.0], 0));
}

#[test]
fn a_register_is_never_taken_as_it_stands() {
    let read_at_ends = hourly("kWh", |hour| 9000 + hour * hour).replace("time,", "end,");
    assert_eq!(kilowatts(&read_at_ends).unwrap(), (vec![51.0, 53.0], 1));
    let short = "time,kWh\n2024-11-12 01:00,9000\n2024-11-12 02:00,9002\n2024-11-12 03:00,9003\n";
    assert_eq!(kilowatts(short).unwrap(), (vec![2.0, 1.0], 1));
    let reset_at_dawn = hourly("kWh", |hour| (hour + 18) % 24 * 3);
    assert_eq!(kilowatts(&reset_at_dawn).unwrap(), (vec![3.0, 3.0], 1));
    for (faulty_hour, reading, time) in [(7, 9001, "11T07:00"), (7, 12, "11T07:00"), (24, 12, "12T00:00")] {
        let faulty = hourly("kWh", |hour| if hour == faulty_hour { reading } else { 9000 + hour });
        assert!(kilowatts(&faulty).unwrap_err().to_string().contains(&format!("falls at 2024-11-{time}")));
    }
    assert_eq!(kilowatts(&hourly("kWh", |hour| hour % 7)).unwrap(), (vec![4.0, 5.0], 0));
}

/// The mean kW on the two hours of `PRICES`, for a file whose unit is stated.
fn kilowatts_in(unit: &str, file: &str) -> Result<Vec<f64>> {
    let prices = read(&Options::new(), PRICES);
    let mut loaded = Series::from(read(&Options::new(), file)).unit(unit).load_beside("demand", &prices)?;
    Ok(loaded.kilowatts(&prices)?.into_iter().map(Number::to_f64).collect())
}

/// Half hours from the midnight before `PRICES` on.
fn half_hours(count: i32, value: impl Fn(i32) -> f64) -> String {
    let rows = (0..count).map(|at| format!("2024-11-12 {:02}:{:02},{}\n", at / 2, at % 2 * 30, value(at)));
    format!("time,kWh\n{}", String::from_iter(rows))
}

#[test]
fn a_series_that_may_be_a_register_needs_its_unit_to_say() {
    let counter_of_one_day = half_hours(24, f64::from);
    let standing_still = half_hours(24, |_| 8123.5);
    let often_not_read = half_hours(7, |at| if at % 2 == 1 { 0.0 } else { f64::from(9000 + at) });
    let cases = [
        (counter_of_one_day, [2.0, 2.0], [5.0, 9.0]),
        (half_hours(12, |at| f64::from(at.min(9))), [2.0, 2.0], [5.0, 9.0]),
        (standing_still, [0.0, 0.0], [16247.0, 16247.0]),
        (often_not_read, [2.0, 2.0], [9002.0, 9004.0]),
    ];
    for (file, as_register, as_it_stands) in cases {
        let refusal = kilowatts(&file).unwrap_err().to_string();
        assert!(refusal.contains("cumulative kWh") && refusal.contains("interval kWh"), "{refusal}");
        assert_eq!(kilowatts_in("cumulative kWh", &file).unwrap(), as_register);
        assert_eq!(kilowatts_in("interval kWh", &file).unwrap(), as_it_stands);
    }
}

#[test]
fn a_morning_and_a_chosen_constant_are_no_registers() {
    assert_eq!(kilowatts(&half_hours(12, f64::from)).unwrap(), (vec![5.0, 9.0], 0));
    let prices = read(&Options::new(), PRICES);
    let morning = read(&Options::new(), &half_hours(12, f64::from));
    let mut loaded = Series::from(morning).load_beside("solar", &prices).unwrap();
    loaded.kilowatts(&prices).unwrap();
    assert!(loaded.notes[0].to_string().contains("cumulative kWh"));
    assert_eq!(kilowatts(&half_hours(24, |_| 2500.0)).unwrap(), (vec![5000.0, 5000.0], 0));
    assert_eq!(kilowatts(&half_hours(24, |_| 0.3125)).unwrap(), (vec![0.625, 0.625], 0));
}

#[test]
fn a_stated_unit_overrules_the_guess_but_not_the_heading() {
    assert_eq!(kilowatts_in("interval kWh", &hourly("kWh", |hour| hour)).unwrap(), [25.0, 26.0]);
    assert_eq!(kilowatts_in("cumulative Wh", &hourly("reading", |hour| hour.min(26) * 500)).unwrap(), [0.5, 0.0]);
    for heading in ["Wh", "kW"] {
        let refusal = kilowatts_in("cumulative kWh", &hourly(heading, |hour| hour)).unwrap_err();
        assert!(refusal.to_string().contains("contradicts"), "{refusal}");
    }
    let series: Series = "meter.csv[cumulative kWh]".parse().unwrap();
    assert_eq!(series.unit.as_deref(), Some("cumulative kWh"));
}

#[test]
fn a_faulty_reading_is_refused_in_a_short_or_a_stated_register() {
    let with_dropout = |count| half_hours(count, |at| if at == 5 { 12.0 } else { f64::from(9000 + at) });
    for refusal in [kilowatts(&with_dropout(30)).err(), kilowatts_in("cumulative kWh", &with_dropout(8)).err()] {
        assert!(refusal.unwrap().to_string().contains("falls at 2024-11-12T02:30"));
    }
}

#[test]
fn a_register_that_shows_zero_for_a_while_has_kept_its_total() {
    for outage in [0..5, 7..8, 24..25, 25..26, 20..26, 22..30] {
        let file = hourly("kWh", |hour| if outage.contains(&hour) { 0 } else { 9000 + 3 * hour });
        assert_eq!(kilowatts(&file).unwrap(), (vec![3.0, 3.0], 1), "{outage:?}");
        assert_eq!(kilowatts_with(&file.replace(",0\n", ",\n"), &["missing=zero"]).unwrap(), [3.0, 3.0], "{outage:?}");
    }
    let switched_on_twice = hourly("kWh", |hour| [(3, 2), (26, 3)].iter().find(|on| on.0 == hour).map_or(0, |on| on.1));
    assert_eq!(kilowatts(&switched_on_twice).unwrap(), (vec![0.0, 3.0], 0));
}

#[test]
fn any_register_with_outages_is_read_as_without_them() {
    let mut rng = ChaCha8Rng::seed_from_u64(28);
    for round in 0..100 {
        let mut total = rng.random_range(3000..40_000);
        let mut readings = Vec::new();
        for _ in 0..48 {
            readings.push(total);
            total += rng.random_range(0..4);
        }
        let expected = [25, 26].map(|hour| f64::from(readings[hour + 1] - readings[hour]));
        for _ in 0..rng.random_range(0..5) {
            let start = rng.random_range(0..48);
            let outage = start..(start + rng.random_range(1..7)).min(48);
            // The two hours that are compared keep their own readings.
            outage.filter(|hour| !(25..=27).contains(hour)).for_each(|hour| readings[hour] = 0);
        }
        let file = hourly("kWh", |hour| readings[hour as usize]);
        assert_eq!(kilowatts_in("cumulative kWh", &file).unwrap(), expected, "round {round}");
        match kilowatts(&file) {
            Ok((powers, _)) => assert_eq!(powers, expected, "round {round}"),
            Err(refusal) => assert!(refusal.to_string().contains("cumulative kWh"), "round {round}: {refusal}"),
        }
    }
}

#[test]
fn a_first_reading_of_zero_is_no_reading() {
    let file =
        hourly("kWh", |hour| if hour == 0 { 0 } else { 9000 + hour }).replace("-12 ", "-13 ").replace("-11 ", "-12 ");
    let mut loaded =
        Series::from(read(&Options::new(), &file)).load_beside("demand", &read(&Options::new(), PRICES)).unwrap();
    let from_midnight = read(&Options::new(), &PRICES.replace("02:00", "00:00"));
    assert!(loaded.kilowatts(&from_midnight).unwrap_err().to_string().contains("it begins too late"));
}

#[test]
fn the_columns_that_are_chosen_are_added_up() {
    let file = "time,register,kWh\n2024-11-12 01:00,In night,2\n2024-11-12 01:00,Out,7\n2024-11-12 02:00,In day,3\n";
    let kilowatts = |options: Options| {
        let mut loaded = Series::from(read(&options.place("register"), file))
            .load_beside("demand", &read(&Options::new(), PRICES))?;
        loaded.kilowatts(&read(&Options::new(), PRICES))
    };
    assert!(kilowatts(Options::new()).unwrap_err().to_string().contains("name one"));
    assert!(kilowatts(Options::new().only("In*")).unwrap_err().to_string().contains("missing = \"zero\""));
    let added = kilowatts(Options::new().only("In*").set("missing", "zero").unwrap()).unwrap();
    assert_eq!(added, [2.into(), 3.into()]);
}

#[test]
fn a_register_that_stands_still_beside_another_adds_nothing() {
    let file = hourly("night kWh,day kWh", |hour| 9000 + 2 * hour).replace(":00,", ":00,4000,");
    let mut loaded = Series::from(read(&Options::new().only("*"), &file))
        .load_beside("demand", &read(&Options::new(), PRICES))
        .unwrap();
    assert_eq!(loaded.kilowatts(&read(&Options::new(), PRICES)).unwrap(), [2.into(), 2.into()]);
}

#[test]
fn energies_and_powers_agree_at_any_spacing() {
    for minutes in [1, 5, 15, 20, 30, 60] {
        // The demand is 6 kW from 01:00, and 12 kW from 02:00.
        let watts = |minute: i32| minute / 60 * 6000;
        let file = |heading: &str, shift: i32, value: &dyn Fn(i32) -> i32| {
            let row = |minute: i32| {
                let label = minute + shift;
                format!("2024-11-12 {:02}:{:02},{}\n", label / 60, label % 60, value(minute))
            };
            format!("{heading}\n{}", String::from_iter((0..240).step_by(minutes as usize).map(row)))
        };
        let energy = |minute: i32| watts(minute) * minutes / 60;
        let register = |minute: i32| 9_000_000 + (0..minute).map(|minute| watts(minute) / 60).sum::<i32>();
        let files = [
            file("time,W", 0, &watts),
            file("end,W", minutes, &watts),
            file("time,Wh", 0, &energy),
            file("end,Wh", minutes, &energy),
            file("time,Wh", 0, &register),
        ];
        for file in files {
            assert_eq!(kilowatts(&file).unwrap().0, [6.0, 12.0], "{file}");
        }
    }
}

/// The mean kW on the two hours of `PRICES`, for a file that is read with options such as `every=15m`.
fn kilowatts_with(file: &str, options: &[&str]) -> Result<Vec<f64>> {
    let mut settings = options.iter().filter_map(|option| option.split_once('='));
    let options = settings.try_fold(Options::new(), |options, (name, value)| options.set(name, value))?;
    let prices = read(&Options::new(), PRICES);
    let mut loaded = Series::from(options.tables_in_memory(&[("meter", file)])?).load_beside("demand", &prices)?;
    Ok(loaded.kilowatts(&prices)?.into_iter().map(Number::to_f64).collect())
}

/// Rows that last these minutes, from 18:00 on the day before `PRICES` on, with the kWh of a steady power.
fn steady(minutes: impl IntoIterator<Item = i32>, kilowatts: i32, row: impl Fn(&str, f64) -> String) -> String {
    let mut start = 18 * 60;
    let rows = minutes.into_iter().map(|length| {
        let time = format!("2024-11-{} {:02}:{:02}", 11 + start / 1440, start % 1440 / 60, start % 60);
        start += length;
        row(&time, f64::from(kilowatts * length) / 60.0) + "\n"
    });
    rows.collect()
}

#[test]
fn an_energy_that_is_repeated_on_finer_steps_counts_once() {
    let hours_then_quarters = || [60; 8].into_iter().chain([15; 12]);
    let wide = "time,A [kWh],B [kWh]\n".to_owned()
        + &steady(hours_then_quarters(), 4, |time, kwh| format!("{time},{kwh},{kwh}"));
    for option in ["every=15m", "every=5m", "gaps=hold"] {
        assert_eq!(kilowatts_with(&wide, &["only=A", option]).unwrap(), [4.0, 4.0], "{option}");
        assert_eq!(kilowatts_with(&wide, &["only=*", option]).unwrap(), [8.0, 8.0], "{option}");
    }

    let hours = steady([60; 12], 4, |time, kwh| format!("{time},A,{kwh}"));
    let quarters = steady([15; 48], 2, |time, kwh| format!("{time},B,{kwh}"));
    assert_eq!(kilowatts_with(&format!("time,name,kWh\n{hours}{quarters}"), &["only=*"]).unwrap(), [6.0, 6.0]);
}

#[test]
fn a_bound_within_an_interval_leaves_its_power_as_it_was() {
    let file = "time,kWh\n".to_owned() + &steady([120; 8], 3, |time, kwh| format!("{time},{kwh}"));
    for bound in ["from=2024-11-12 01:00", "at=2024-11-12 00:40", "until=2024-11-12 03:00", "until=2024-11-12 03:10"] {
        assert_eq!(kilowatts_with(&file, &["every=30m", bound]).unwrap(), [3.0, 3.0], "{bound}");
    }
}

#[test]
fn a_night_with_no_rows_is_zero_if_the_user_says_so() {
    let days = ["2024-11-11 ", "2024-11-12 "];
    for dates in [&days[..], &days[1..], &[""]] {
        let rows = dates.iter().flat_map(|date| (2..9).map(move |hour| format!("{date}0{hour}:00,{}\n", hour % 3)));
        let file = format!("time,kW\n{}", String::from_iter(rows));
        assert_eq!(kilowatts_with(&file, &["missing=zero"]).unwrap(), [0.0, 2.0], "{file}");
        assert!(kilowatts_with(&file, &[]).unwrap_err().to_string().contains("missing = \"zero\""), "{file}");
    }
    let yesterday = "time,kW\n2024-11-11 08:00,1\n2024-11-11 09:00,2\n";
    for options in [&[][..], &["missing=zero"]] {
        let refusal = kilowatts_with(yesterday, options).unwrap_err().to_string();
        assert!(refusal.contains("it ends too early") && !refusal.contains("missing"), "{refusal}");
    }
}

#[test]
fn an_empty_column_beside_the_values_needs_no_choice() {
    let file = "time,kW,Events\n2024-11-12 01:00,1,\n2024-11-12 02:00,2,\n";
    assert_eq!(kilowatts_with(file, &[]).unwrap(), [1.0, 2.0]);
}

#[test]
fn every_type_of_cell_is_adjusted_as_plain_numbers_are() {
    let mut rng = ChaCha8Rng::seed_from_u64(26);
    for round in 0..300 {
        let steps = rng.random_range(1..9);
        let places = rng.random_range(1..4);
        let largest = if round % 5 == 0 { i32::MAX } else { 9 };
        let whole = Vec::from_iter((0..steps * places).map(|_| rng.random_range(-largest..=largest)));
        let table = match round % 3 {
            0 => Table::from_cells(whole, places),
            1 => Table::from_cells(Vec::from_iter(whole.into_iter().map(i64::from)), places),
            _ => {
                Table::from_rows(whole.chunks(places).map(|row| row.iter().map(|&cell| Number::exact(cell.into(), 2))))
            }
        };
        let table = table.unwrap();
        let mut number = |least: i128| Number::exact(rng.random_range(least..99), rng.random_range(0..8));
        let terms = [1, places].map(|width| {
            let run_length = 1 + (round / 6 + width) % 3;
            let ends = Vec::from_iter((run_length..steps).step_by(run_length).chain([steps]));
            Aligned { values: (0..ends.len() * width).map(|_| number(-99)).collect(), ends, width }
        });
        let factor = number(1);
        let ceiling = Some(number(-99)).filter(|_| round % 2 == 0);
        assert_eq!(terms[0].rows().count(), steps);
        let found = adjusted(&table, &terms, factor, ceiling);
        for (step, (shared, own)) in terms[0].rows().zip(terms[1].rows()).enumerate() {
            let expected = table.rewards(Step(step)).unwrap().into_iter().enumerate().map(|(place, cell)| {
                let cell = cell.filter(|&cell| ceiling.is_none_or(|ceiling| cell <= ceiling))?;
                Some(cell.checked_add(shared[0])?.checked_add(own[place])?.times(factor))
            });
            assert_eq!(found.rewards(Step(step)).unwrap(), Vec::from_iter(expected), "round {round}");
        }
    }
}
