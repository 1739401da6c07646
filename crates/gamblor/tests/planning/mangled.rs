//! Whatever is done to a file, reading it gives a table or an error, and never a panic.
//!
//! `GAMBLOR_MANGLINGS=1000000 cargo test --release mangled` searches for longer.

use std::time::Duration;

use gamblor::read::{Gaps, Missing, Options, PlacesIn, Repeats};
use gamblor::{Edges, Problem, Shell, write};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const TEXTS: [&str; 12] = [
    "date,Aarhus,Köln\n2024-03-12,-12.5,40\n2024-03-13,1250.75,-3\n2024-03-14,3,7.25\n",
    "Title\n\nDate;Hour;Station;n\n27.10.2024;1;A;1.250,5\n27.10.2024;2;A;(3)\n27.10.2024;2;B;-\nTotal;;;9\n",
    "time,A\n2024-10-27T02:00+02:00,1\n2024-10-27T02:00+01:00,inf\n2024-10-27 03:30:15.5 CET,3\n",
    "code,town,Jan 2024,2024-Q2,2024-W30,Sum\n1,A,1,2,3,6\n2,B,$4,5%,,9\n",
    "1 2 3\n4 5e3 nan\n",
    "step,A\n1,170141183460469231731687303715884105727\n9223372036854775807,1\n-9223372036854775808,2\n",
    "Year,Month,Day,A\n9999,12,30,1\n9999,12,31,2\n",
    "day\thour\tplace\tn\nMon\t11 PM\tA\t1\nTue\t23:00\ta\t2\n",
    "from,to,cost,duration (h)\nA,B,1.5,2\nB,C,,\n",
    ",A,B\nA,0,1\nB,1,0\n",
    "wins1 = [1, -2] # a\nwins2 = [3, 4];\nadj = [[1, 1], [0, 1]]\n",
    r#"{"data":[{"time":1710201600,"a":{"b":1}},{"time":1710205200,"a":null,"c":[1]}],"columns":["x"]}"#,
];

const PIECES: &str =
    ",|;|\t|\n|\r|\"| |-|.|:|/|0|1|12|24|9999|e|T|Z|+|(|)|[|]|{|}|=|#|é|−|€|日|NA|Total|date|pm|1e38|\0|0001-01-01";

/// An array of 16 bytes.
fn npy(fields: &str) -> Vec<u8> {
    [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{:117}\n", format!("{{{fields}}}")).as_bytes(), &[1; 16]].concat()
}

fn mangle(file: &mut Vec<u8>, is_text: bool, random: &mut ChaCha8Rng) {
    let start = random.random_range(0..=file.len());
    let end = file.len().min(start + random.random_range(0..12));
    let pieces: Vec<&str> = PIECES.split('|').collect();
    match random.random_range(0..10) {
        0 => file.truncate(start),
        _ if !is_text => file.iter_mut().skip(start).take(1).for_each(|byte| *byte = random.random()),
        1 | 2 => drop(file.drain(start..end)),
        3 => drop(file.splice(0..0, file[start..].to_vec())),
        4 | 5 => drop(file.splice(start..end, pieces.choose(random).unwrap().bytes())),
        _ => drop(file.splice(start..start, pieces.choose(random).unwrap().bytes())),
    }
}

fn options(random: &mut ChaCha8Rng) -> Options {
    let choices: [fn(Options) -> Options; 14] = [
        |options| options.tz("Europe/Berlin"),
        |options| options.every(Duration::from_secs(3600)),
        |options| options.every(Duration::from_secs(86_400 * 7)),
        |options| options.repeats(Repeats::Mean),
        |options| options.repeats(Repeats::Count),
        |options| options.gaps(Gaps::Closed),
        |options| options.missing(Missing::Zero),
        |options| options.places_in(PlacesIn::Rows),
        |options| options.from("2024-03-13").until("9999-12-31 24:00"),
        |options| options.to("2"),
        |options| options.hours("1..3"),
        |options| options.exclude("A"),
        |options| options.time("Date+Hour"),
        |options| options.value("n"),
    ];
    choices
        .iter()
        .fold(Options::new(), |options, choice| if random.random_bool(0.08) { choice(options) } else { options })
}

#[test]
fn a_mangled_file_never_panics() {
    let mut samples: Vec<(Vec<u8>, bool)> = TEXTS.iter().map(|text| (text.as_bytes().to_vec(), true)).collect();
    samples.push((npy("'descr': '<i2', 'fortran_order': True, 'shape': (2, 2, 2)"), false));
    samples.push((npy("'descr': '<f4', 'fortran_order': False, 'shape': (2, 2)"), true));
    samples.push((include_bytes!("../../../gamblor-read/src/tests/files/1904.xlsx").to_vec(), false));
    samples.push((include_bytes!("../../../gamblor-read/src/tests/files/pandas.parquet").to_vec(), false));
    let rounds = std::env::var("GAMBLOR_MANGLINGS").map_or(2500, |rounds| rounds.parse().unwrap());
    let mut tables = 0;
    let mut panics = Vec::new();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    for seed in 0..rounds {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let (mut file, is_text) = samples.choose(random).unwrap().clone();
        let options = options(random);
        (0..random.random_range(1..4)).for_each(|_| mangle(&mut file, is_text, random));
        std::fs::write(&path, &file).unwrap();
        let attempt = || {
            let edges = if seed % 3 == 0 { options.edges(&path).unwrap_or_default() } else { Edges::implied() };
            let problem = Problem::for_inspection(&options.table(&path)?, &edges)?;
            write::inspection(&problem, Shell::Rust, std::io::sink())
        };
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt)) {
            Ok(result) => tables += u64::from(result.is_ok()),
            Err(_) => panics.push(format!("seed {seed}: {:.300?}", String::from_utf8_lossy(&file))),
        }
    }
    assert!(panics.is_empty(), "{} panics:\n{}", panics.len(), panics[..panics.len().min(8)].join("\n"));
    assert!(tables > rounds / 10, "only {tables} files got through to the last stage");
}
