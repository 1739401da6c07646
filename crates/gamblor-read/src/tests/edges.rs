//! Files of edges.

use super::{Options, saved};
use gamblor_table::PlaceName;
use gamblor_table::edges::Pattern;

/// Each edge as `source>target`, with its cost after `$` and its duration after `~`.
fn edges(file: impl AsRef<[u8]>) -> Result<String, String> {
    let edges = saved(&[("f", file.as_ref())], |paths| Options::new().edges(&paths[0]))?;
    let Pattern::Listed(listed) = edges.pattern else { panic!("the edges are not listed") };
    let name = |end: &PlaceName| if let PlaceName::Name(name) = end { name.clone() } else { panic!("{end:?}") };
    let shown = listed.iter().map(|edge| {
        let cost = edge.cost.map_or(String::new(), |cost| format!("${cost}"));
        let duration = if edge.duration == 1.into() { String::new() } else { format!("~{}", edge.duration) };
        format!("{}>{}{cost}{duration}", name(&edge.source), name(&edge.target))
    });
    Ok(shown.collect::<Vec<_>>().join(", "))
}

#[test]
fn a_list_is_read_by_its_headings() {
    let cases = [
        ("source,target\nNorth 1,Depot\nDepot,North 2\n", "North 1>Depot, Depot>North 2"),
        ("Roads, 2024\n\nLine;TO;From;Cost (€)\nred;B;A;1,50\n\nblue;C;B;\n\nSource: the map\n", "A>B$1.5, B>C"),
        (",origin,destination,duration\n0,A,B,2.0\n1,B,C,90m\n2,C,A,\n", "A>B~2, B>C~90m, C>A"),
        ("from_id\tto_id\tduration (min)\n1\t2\t90\n", "1>2~90m"),
        ("source;target;cost\nA;B;1.250\nB;C;2.5\n", "A>B$1.25, B>C$2.5"),
        ("source,target,cost\n,,$\nA,B,1\n", "A>B$1"),
        ("source,target,weight,durationHours\nA,B,7,1.5\n", "A>B$7~90m"),
        ("source,target,weight,cost\nA,B,7,1\n", "A>B$1"),
        ("A,B\nB,NA\n", "A>B, B>NA"),
        ("source target cost\nA B 2\n", "A>B$2"),
        ("1 2\n2 3\n", "1>2, 2>3"),
        (r#"{"links":[{"source":"A","target":"B","cost":2}]}"#, "A>B$2"),
        (r#"{"nodes":[{"id":"A"},{"id":"B"},{"id":"C"}],"links":[{"source":"A","target":"C"}]}"#, "A>C"),
        ("source,target\n", ""),
    ];
    for (file, expected) in cases {
        assert_eq!(edges(file).as_deref(), Ok(expected), "{file}");
    }
}

#[test]
fn a_graph_says_whether_it_is_directed() {
    for directed in [true, false] {
        let graph = format!(r#"{{"directed":{directed},"links":[{{"source":"A","target":"B"}}]}}"#);
        assert_eq!(
            saved(&[("f", graph.as_bytes())], |paths| Options::new().edges(&paths[0])).unwrap().directed,
            directed
        );
    }
}

#[test]
fn a_matrix_has_the_same_names_on_both_sides() {
    assert_eq!(edges(",A,B,C\nB,0,0,1\nA,0,1,\nC,0,0,0\n").unwrap(), "B>C, A>B");
    assert_eq!(edges("A,B\nA,0,1\nB,0,0\n").unwrap(), "A>B");
    assert_eq!(edges("Title\nfrom/to;1;2\n1;0;1\n2;1;0\n").unwrap(), "1>2, 2>1");
}

#[test]
fn a_matrix_is_marked_if_it_is_neither_symmetric_nor_triangular() {
    let cases = [("0,1,0 0,0,1 1,0,0", true), ("0,1,1 0,0,1 0,0,0", false), ("0,1,0 1,0,1 0,1,0", false)];
    for (rows, expected) in cases {
        let rows = ["A", "B", "C"].iter().zip(rows.split(' ')).map(|(name, row)| format!("{name},{row}\n"));
        let file = format!(",A,B,C\n{}", String::from_iter(rows));
        let edges = saved(&[("f", file.as_bytes())], |paths| Options::new().edges(&paths[0])).unwrap();
        assert_eq!(edges.is_asymmetric_matrix, expected, "{file}");
    }
}

#[test]
fn a_slip_is_reported_with_its_line() {
    let cases = [
        ("", "f: the file is empty"),
        ("here,there,cost\nA,B,1\n", "headed source and target"),
        ("source,target\nA,B\nC\n", "f, line 3: the edge of \"C\" lacks one of its two places"),
        ("source,target\nA,B\nMain Street, East,B\n", "line 3: it has 3 cells"),
        ("source,target,cost\nA,B,1\nB,C\n", "line 3: it has 2 cells"),
        ("source,target,cost\nA,B,1o\n", "line 2: the cost: \"1o\" is not a number"),
        ("source,target,duration\nA,B,1.5\n", "line 2: the duration"),
        (",A,B\nA,0,7\nB,7,0\n", "line 2: a matrix of edges holds 0 and 1"),
        (",A,B,C\nA,0,1,0\nB,1,0,0\n", "\"c\" is on only one"),
    ];
    for (file, words) in cases {
        assert!(edges(file).is_err_and(|said| said.contains(words)), "{file}: {:?}", edges(file));
    }
    assert!(!edges("source,target,cost\nA,B,toll\n").unwrap_err().contains("--na"));
}

#[test]
#[cfg(feature = "xlsx")]
fn a_workbook_may_hold_the_edges_beside_the_rewards() {
    assert_eq!(edges(include_bytes!("files/1904.xlsx")).unwrap(), "Aarhus>Köln$2.5");
}
