//! `.npy` files.

use std::borrow::Cow;

use super::{Options, check, read};
use crate::{Missing, PlacesIn};
use gamblor_table::table::Cells;

pub(super) fn npy(descr: &str, fortran: bool, shape: &str, cells: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{:117}\n", format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}"));
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), cells].concat()
}

#[test]
fn every_numeric_type_is_read_in_either_byte_order_and_either_layout() {
    let types = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"];
    for (name, big, fortran) in
        types.into_iter().flat_map(|name| (0..4).map(move |bits| (name, bits & 1 > 0, bits & 2 > 0)))
    {
        let sign = if name.starts_with('u') { 1 } else { -1 };
        // Two steps of two rows and three columns, with the first axis fastest in Fortran's order.
        let value = |at: i64| sign * if fortran { at % 2 * 6 + at / 2 % 2 * 3 + at / 4 } else { at };
        let cell = |at| {
            let mut bytes = match name {
                "f2" => half::f16::from_f32(value(at) as f32).to_le_bytes().to_vec(),
                "f4" => (value(at) as f32).to_le_bytes().to_vec(),
                "f8" => (value(at) as f64).to_le_bytes().to_vec(),
                _ => value(at).to_le_bytes()[..name[1..].parse().unwrap()].to_vec(),
            };
            if big {
                bytes.reverse();
            }
            bytes
        };
        let file = npy(
            &format!("{}{name}", if big { '>' } else { '<' }),
            fortran,
            "2, 2, 3",
            &(0..12).flat_map(cell).collect::<Vec<_>>(),
        );
        let step = |first: i64| (first..first + 6).map(|at| (sign * at).to_string()).collect::<Vec<_>>().join(" ");
        check(&Options::new(), [(file, format!("1,2,3,4,5,6 | {} | {}", step(0), step(6)))]);
    }
    let ends = [
        (npy("<u8", false, "1,", &[0xff; 8]), "1 | 18446744073709551615"),
        (npy("<i4", false, "1,", &[0, 0, 0, 0x80]), "1 | -2147483648"),
    ];
    check(&Options::new(), ends);
}

#[test]
fn a_native_array_is_lent_and_survives_the_release_of_its_pages() {
    let cells: Vec<i32> = (0..6000).collect();
    let table = read(
        &Options::new(),
        npy(if cfg!(target_endian = "big") { ">i4" } else { "<i4" }, false, "2, 3000", bytemuck::cast_slice(&cells)),
    )
    .unwrap();
    let Cells::I32(Cow::Borrowed(borrowed)) = table.read(1..2).unwrap() else { panic!("the cells were copied") };
    table.source.release(0..2);
    assert_eq!(borrowed, &cells[3000..]);
}

#[test]
fn the_options_apply_to_arrays() {
    let [c, fortran] = [false, true].map(|fortran| npy("|i1", fortran, "2, 3", &[1, 2, 3, 4, 5, 6]));
    check(&Options::new(), [(&c, "1,2,3 | 1 2 3 | 4 5 6"), (&fortran, "1,2,3 | 1 3 5 | 2 4 6")]);
    check(
        &Options::new().places_in(PlacesIn::Rows),
        [(&c, "1,2 | 1 4 | 2 5 | 3 6"), (&fortran, "1,2 | 1 2 | 3 4 | 5 6")],
    );
    check(&Options::new().exclude("2").from("2"), [(&c, "1,3 | 2: 4 6")]);
    check(&Options::new().missing(Missing::Zero), [(npy("<f4", false, "1,", &f32::NAN.to_le_bytes()), "1 | 0")]);
}

#[test]
fn what_is_no_array_of_rewards_is_refused() {
    let cases = [
        (npy("<i4", false, "2, 2", &[0; 15]), "!f: the file is cut short"),
        (npy("<i4", false, "2, 2", &[])[..50].to_vec(), "!cut short within its header"),
        (npy("<i4", false, "0, 2", &[]), "!the array is empty"),
        (npy("<c8", false, "1,", &[0; 8]), "!cannot be rewards"),
        (npy("|O", false, "1,", &[0; 8]), "!cannot be rewards"),
        (npy("|i1", false, "1, 1, 1, 1", &[0]), "!4 axes"),
        (npy("|i1", false, "", &[0]), "!0 axes"),
    ];
    check(&Options::new(), cases);
}
