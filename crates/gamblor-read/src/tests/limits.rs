//! Small files that claim to be huge, and work that is stopped.

use std::ops::ControlFlow;
use std::time::Duration;

use super::arrays::npy;
use super::{CLEAN, Options, check};
use gamblor_table::{Progress, Resources};

/// A long table with one value a step, each at a place of its own.
fn diagonal(size: usize) -> String {
    format!("step,place,value\n{}", (0..size).map(|at| format!("{at},P{at},1\n")).collect::<String>())
}

#[test]
fn a_small_file_cannot_claim_a_huge_table() {
    let cases = [
        (npy("<f8", false, "1000000, 1000000", &[0; 8]), "!8000000000000 bytes, but it holds 8"),
        (npy("<f8", false, "4294967296, 4294967296, 8", &[0; 8]), "!cut short"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{".to_vec(), "!cut short within its header"),
        (
            b"date,A\n2024-01-01,1\n2024-01-02,1\n9024-01-03,1\n".to_vec(),
            "!2556700 steps once the gaps are closed; the limit is 200000",
        ),
        (b"date,A\n2024-01-01,1\n1002024-01-01,1\n".to_vec(), "!line 3: \"1002024-01-01\" is not a date"),
        (b"date,A\n-500000-01-01,1\n500000-01-01,1\n".to_vec(), "!line 2"),
        (diagonal(5000).into_bytes(), "!5000 steps and 5000 places; the limit is"),
    ];
    check(&Options::new(), cases);
    check(&Options::new().every(Duration::from_micros(1)), [("date,A\n0001-01-01,1\n9999-12-31,1\n", "!the limit is")]);
}

#[test]
#[cfg(feature = "zip")]
fn a_small_file_cannot_unpack_to_a_huge_one() {
    use super::containers::zip;

    let mut claims = zip(&[("t.csv", CLEAN)]);
    let directory = claims.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    claims[directory + 24..directory + 28].copy_from_slice(&4_000_000_000u32.to_le_bytes());
    check(&Options::new(), [(claims, "!unpack to 3.7 GiB or more; the limit is")]);
}

#[test]
fn many_columns_are_counted_against_the_memory_and_watched() {
    let file = (0..40_000).map(|place| format!("P{place},")).collect::<String>() + "\n" + &"1,".repeat(40_000);
    check(&Options::new().resources(Resources::new().memory(10_000_000)), [(&file, "!--memory")]);
    let while_looking = |progress: Progress| {
        if progress.task == "looking" && progress.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    check(&Options::new().resources(Resources::new().watch(while_looking)), [(file, "!stopped while looking")]);
}

#[test]
fn reading_keeps_within_its_memory_and_can_be_stopped() {
    check(&Options::new().resources(Resources::new().memory(10_000)), [(diagonal(3000), "!--memory")]);
    check(
        &Options::new().resources(Resources::new().watch(|_| ControlFlow::Break(()))),
        [(CLEAN, "!stopped while reading")],
    );
}
