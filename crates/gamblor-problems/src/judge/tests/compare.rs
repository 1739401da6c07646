use crate::judge::compare::{Comparison, Mismatch};

fn tokens(expected: &str, output: &str, tolerance: Option<f64>) -> Result<(), Mismatch> {
    Comparison::within(tolerance).compare(expected, output)
}

#[test]
fn output_is_compared_by_tokens() {
    assert!(tokens("1 / 2\n3\n", "\r\n1  /\t2 3", None).is_ok());
    for (output, line, reason) in [
        ("1 2", 0, "on line 1 of the answer, expected `/`, got `2`"),
        ("1 / 2", 1, "on line 2 of the answer, expected `3`, but the output ended"),
        ("1 / 2 3 \x1b[2J", 1, "expected the end of the output, got `\\u{1b}[2J`"),
    ] {
        let mismatch = tokens("1 / 2\n3\n", output, None).unwrap_err();
        assert_eq!((mismatch.line, &*mismatch.reason), (line, reason));
    }
}

#[test]
fn long_words_are_shown_from_near_where_they_differ() {
    let [expected, printed] = ["a", "b"].map(|end| format!("{}{end}", "(".repeat(60)));
    let lead_in = "(".repeat(15);
    let reason = tokens(&expected, &printed, None).unwrap_err().reason;
    assert_eq!(reason, format!("expected `…{lead_in}a`, got `…{lead_in}b`"));
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
    for (expected, printed, is_right) in [
        ("0.5", "0.501", true),
        ("0.5", "0.5011", false),
        ("0", "-0.000", true),
        ("2000", "2.002e3", true),
        ("2000", "2003", false),
        ("yes 1.0", "yes 1", true),
        ("yes", "Yes", false),
        ("1", "nan", false),
        ("inf", "1", false),
        ("1 2", "1", false),
    ] {
        assert_eq!(tokens(expected, printed, Some(1e-3)).is_ok(), is_right, "{expected} and {printed}");
    }
    assert!(tokens("1000000000000000001", "1000000000000000000", Some(0.0)).is_err());
}

#[test]
fn each_tolerance_can_be_given_alone() {
    let absolute = Comparison { absolute_tolerance: Some(0.1), ..Comparison::default() };
    let relative = Comparison { relative_tolerance: Some(0.1), ..Comparison::default() };
    let accepts = |expected, printed| [&absolute, &relative].map(|rule| rule.compare(expected, printed).is_ok());
    assert_eq!(accepts("100", "109"), [false, true]);
    assert_eq!(accepts("0.01", "0.1"), [true, false]);
}

#[test]
fn white_space_can_be_heeded() {
    let strict = Comparison { heeds_spaces: true, ..Comparison::default() };
    assert!(strict.compare("a b\nc\n", "a b\r\nc\r\n").is_ok());
    for (output, line) in [(" a b\nc\n", 0), ("a  b\nc\n", 0), ("a b c\n", 0), ("a b\nc", 1), ("a b\nc\n\n", 1)] {
        assert_eq!(strict.compare("a b\nc\n", output).unwrap_err().line, line, "{output:?}");
    }
}
