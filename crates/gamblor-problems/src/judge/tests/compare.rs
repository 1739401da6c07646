use crate::judge::compare;

#[test]
fn output_is_compared_by_tokens() {
    assert!(compare::tokens("1 / 2\n3\n", "\r\n1  /\t2 3", None).is_ok());
    for (output, line, reason) in [
        ("1 2", 0, "on line 1 of the answer, `/` was due, but it printed `2`"),
        ("1 / 2", 1, "on line 2 of the answer, `3` was due, but the output ended"),
        ("1 / 2 3 \x1b[2J", 1, "it printed `\\u{1b}[2J` after the end of the answer"),
    ] {
        let mismatch = compare::tokens("1 / 2\n3\n", output, None).unwrap_err();
        assert_eq!((mismatch.line, &*mismatch.reason), (line, reason));
    }
}

#[test]
fn long_words_are_shown_from_near_where_they_differ() {
    let [due, printed] = ["a", "b"].map(|end| format!("{}{end}", "(".repeat(60)));
    let lead_in = "(".repeat(15);
    let reason = compare::tokens(&due, &printed, None).unwrap_err().reason;
    assert_eq!(reason, format!("`…{lead_in}a` was due, but it printed `…{lead_in}b`"));
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
    for (due, printed, is_right) in [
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
        assert_eq!(compare::tokens(due, printed, Some(1e-3)).is_ok(), is_right, "{due} and {printed}");
    }
    assert!(compare::tokens("1000000000000000001", "1000000000000000000", Some(0.0)).is_err());
}
