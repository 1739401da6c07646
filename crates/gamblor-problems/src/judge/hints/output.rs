//! Hints that can be read from what a program printed, with no further run.

use crate::Solution;
use crate::definition::CaseFormat;
use crate::judge::attempt::Test;
use crate::judge::compare::spaced;

const FLOAT_FOR_INTEGER: &str = "A float stands where an integer should. In Python, `/` and `1e9+7` give floats, \
                                 which keep only 16 digits. Write `//` and `10**9+7`.";

/// Words of a runtime's last message, and the hint for each.
const CRASHES: [(&str, &str); 10] = [
    (
        "RecursionError",
        "Python stops at 1,000 nested calls. sys.setrecursionlimit allows more, but each call takes memory, \
         so a very deep recursion must become a loop.",
    ),
    ("StackOverflowError", "Java sets its own stack size. Raise it with `java -Xss512m`, or use a loop."),
    ("Maximum call stack", "Node sets its own stack size. Raise it with `node --stack-size=500000`, or use a loop."),
    ("'float' object cannot be interpreted as an integer", FLOAT_FOR_INTEGER),
    ("integers or slices, not float", FLOAT_FOR_INTEGER),
    ("non-int of type 'float'", FLOAT_FOR_INTEGER),
    (": 'float' and 'int'", FLOAT_FOR_INTEGER),
    ("unless all arguments are integers", FLOAT_FOR_INTEGER),
    ("too large to convert to float", FLOAT_FOR_INTEGER),
    ("too large for a float", FLOAT_FOR_INTEGER),
];

const NO_MEMORY: [&str; 3] = ["bad_alloc", "MemoryError", "memory allocation of"];
const NO_FILE: [&str; 5] = ["no such file", "filenotfound", "could not find", "cannot find", ": not found"];

/// A number this near the limit of a type was counted on from that limit.
const NEAR: u128 = 1 << 20;

pub(super) fn crash(stderr: &str) -> Option<&'static str> {
    CRASHES.iter().find(|(words, _)| stderr.contains(words)).map(|&(_, hint)| hint)
}

pub(super) fn reports_no_memory(stderr: &str) -> bool {
    NO_MEMORY.iter().any(|words| stderr.contains(words))
}

pub(super) fn reports_a_missing_file(stderr: &str) -> bool {
    let stderr = stderr.to_lowercase();
    NO_FILE.iter().any(|words| stderr.contains(words))
}

/// For an output that has the right answers in the wrong form.
pub(super) fn wrong_form(solution: &Solution, output: &str) -> Option<&'static str> {
    let expected = spaced(&solution.output());
    let output = spaced(output);
    let is_numbered = solution.input.problem.facts.format == CaseFormat::Numbered;
    let bare = |text: &str| text.to_lowercase().replace([' ', '#', ':', '!', '.', '\'', '’'], "");
    if is_numbered && output == solution.answers.join(" ") {
        Some("Each answer must follow `Case #x: `, with x from 1.")
    } else if is_numbered && output.starts_with("Case #0") {
        Some("Cases are numbered from 1.")
    } else if bare(&output) == bare(&expected) && expected.contains(char::is_alphabetic) {
        Some("Only capitals, punctuation or spaces differ, and they must be as in the statement.")
    } else if format!(" {output} ").contains(&format!(" {expected} ")) {
        Some("Print nothing but the answers. Prompts and debugging can go to standard error.")
    } else if let [case] = &solution.input.cases[..] {
        case.misshapen(&output)
    } else {
        None
    }
}

/// For an output whose first wrong number shows the signs of a float or of an overflow.
pub(super) fn wrong_number(test: &Test, output: &str) -> Option<&'static str> {
    let mut words = test.expected.split_whitespace().zip(output.split_whitespace());
    let (expected, printed) = words.find(|(expected, printed)| expected != printed)?;
    let expected: i128 = expected.trim_end_matches(',').parse().ok()?;
    let printed = printed.trim_end_matches(',');
    if (printed.ends_with(".0") || printed.contains("e+")) && printed.parse::<f64>().is_ok() {
        return (!test.comparison.has_tolerance()).then_some(FLOAT_FOR_INTEGER);
    }
    let has_no_negatives = !test.input.contains(&b'-') && !test.expected.contains('-');
    overflow(expected, printed.parse().ok()?, has_no_negatives)
}

fn overflow(expected: i128, printed: i128, has_no_negatives: bool) -> Option<&'static str> {
    let is_at_a_limit = [31, 32, 63, 64].iter().any(|bits| printed.unsigned_abs().abs_diff(1 << bits) < NEAR);
    if is_at_a_limit && expected.unsigned_abs() < NEAR {
        Some("Its number is next to the limit of a type. If INT_MAX stands for \"none\", don't add to it or print it.")
    } else if expected != printed && expected as u32 == printed as u32 {
        Some("Its number is the right one, cut to 32 or 64 bits. Look for a number that outgrows its type.")
    } else if has_no_negatives && printed < -(NEAR as i128) {
        Some("Its number is far below 0. Look for one that outgrows its type, or a remainder taken after subtracting.")
    } else {
        None
    }
}
