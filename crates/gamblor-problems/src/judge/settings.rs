//! What to judge, on which tests, and within which limits.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::{Error, Problem, Size};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const DEFAULT_MEMORY_LIMIT: u64 = 1 << 30;

/// A program, and the tests and limits to judge it by.
#[derive(Debug, Clone)]
#[must_use]
pub struct Judge {
    pub(super) command: Vec<OsString>,
    pub(super) problem: Option<&'static Problem>,
    pub(super) size: Size,
    pub(super) seed: u64,
    pub(super) rounds: Option<u64>,
    pub(super) spend: Option<Duration>,
    pub(super) data: Option<PathBuf>,
    pub(super) generator: Option<Vec<OsString>>,
    pub(super) max_size: u64,
    pub(super) reference: Option<Vec<OsString>>,
    pub(super) checker: Option<Vec<OsString>>,
    pub(super) tolerance: Option<f64>,
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: Option<u64>,
    pub(super) keep_going: bool,
    pub(super) adopt_orphans: bool,
    pub(super) save_in: Option<PathBuf>,
    pub(super) runs_here: bool,
    /// How long to search for a smaller input after a failure.
    pub(super) shrinking_time: Duration,
}

impl Judge {
    /// A judge for a program that reads standard input and writes standard output. It is run directly, with no shell.
    ///
    /// It may be a source file in Python, C, C++, Java or Rust, which is interpreted, or compiled once.
    pub fn new(program: impl Into<OsString>, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            command: [program.into()].into_iter().chain(arguments.into_iter().map(Into::into)).collect(),
            problem: None,
            size: Size::Large,
            seed: 0,
            rounds: None,
            spend: None,
            data: None,
            generator: None,
            max_size: 100,
            reference: None,
            checker: None,
            tolerance: None,
            time_limit: None,
            memory_limit: None,
            keep_going: false,
            adopt_orphans: false,
            save_in: None,
            runs_here: false,
            shrinking_time: Duration::from_secs(10),
        }
    }

    /// Tests it on this problem's example, corner cases and generated inputs, small ones first.
    pub fn problem(self, problem: &'static Problem) -> Self {
        Self { problem: Some(problem), ..self }
    }

    /// The largest size of the problem's inputs to try. The default is [`Size::Large`].
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The seed of the generated inputs. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many generated inputs to try. The default is as many as three seconds allow.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// How long to go on trying generated inputs. With [`rounds`](Self::rounds), whichever runs out first ends them.
    pub fn spend(self, time: Duration) -> Self {
        Self { spend: Some(time), ..self }
    }

    /// Also tests it on each input in this folder or below: `1.in` against `1.ans` or `1.out`, `in1.txt` against
    /// `ans1.txt`, `in/1.txt` against `out/1.txt`, `01` against `01.a`. An input with no answer file is answered by the
    /// reference or the problem, or else is skipped.
    ///
    /// A Kattis or Polygon package also gives its checker, its comparison and its limits, unless they are set here.
    pub fn data(self, folder: impl Into<PathBuf>) -> Self {
        Self { data: Some(folder.into()), ..self }
    }

    /// The time by the clock that it may take on an input. The default is the package's, or 10 seconds.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    /// The bytes that it and its children may hold in memory, the stack included. The default is the package's, or
    /// 1 GiB.
    pub fn memory_limit(self, memory_limit: u64) -> Self {
        Self { memory_limit: Some(memory_limit), ..self }
    }

    /// Whether to run the remaining tests after one fails. Only the first failure is shrunk and explained.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Whether, on Linux, to stop even the children that leave the program's process group and outlive it.
    ///
    /// This process adopts them, and can't tell them from its own. So any child that it starts by other means while
    /// the judge runs is stopped too. The default is not to.
    pub fn adopt_orphans(self, adopt_orphans: bool) -> Self {
        Self { adopt_orphans, ..self }
    }

    /// Whether to run the program and the reference in the current folder. By default each run has an empty scratch
    /// folder, and each word of the command that names a file is made an absolute path.
    pub fn here(self, runs_here: bool) -> Self {
        Self { runs_here, ..self }
    }

    /// Saves the failing input and its right answer in this folder, under a name that is not yet taken.
    pub fn save_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { save_in: Some(folder.into()), ..self }
    }
}

/// Each command is a program or a source file, as for [`Judge::new`], and its first arguments.
impl Judge {
    /// Tests it on what this command prints when given a seed and a size, in place of any problem's generated inputs.
    ///
    /// Sizes grow from 1. A failure is shrunk by asking for smaller sizes and other seeds.
    pub fn generator(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { generator: words(command), ..self }
    }

    /// The largest size to ask of the generator. The default is 100.
    pub fn max_size(self, max_size: u64) -> Self {
        Self { max_size, ..self }
    }

    /// A solution that is known to be right. It answers the generator's inputs, and files that have no answer.
    pub fn reference(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { reference: words(command), ..self }
    }

    /// Decides whether the output for a file or a generator's input is right. It is given the paths of the input, the
    /// output and the answer, and ends as testlib's checkers do: 0 for right, 1 or 2 for wrong, 3 if it can't tell.
    pub fn checker(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { checker: words(command), ..self }
    }

    /// Lets a number in the output for a file or a generator's input be off by this much, absolutely or relatively.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }
}

impl Judge {
    pub(super) fn time_allowed(&self) -> Duration {
        self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT)
    }

    pub(super) fn memory_allowed(&self) -> u64 {
        self.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT)
    }

    /// Whether the caller has said how outputs are to be compared.
    pub(super) fn has_own_comparison(&self) -> bool {
        self.checker.is_some() || self.tolerance.is_some()
    }

    /// Whether the settings make sense together.
    pub(super) fn validate(&self) -> Result<(), Error> {
        let has_own_inputs = self.generator.is_some() || self.data.is_some();
        let has_answers = self.problem.is_some() || self.reference.is_some() || self.checker.is_some();
        let fault = if self.time_allowed().is_zero() || self.memory_allowed() == 0 {
            "the time limit and the memory limit must be above 0"
        } else if self.max_size == 0 {
            "the largest size must be above 0"
        } else if self.tolerance.is_some_and(|tolerance| !tolerance.is_finite() || tolerance < 0.0) {
            "the tolerance must be a number from 0 up, such as 1e-6"
        } else if !has_own_inputs && self.problem.is_none() {
            "there is nothing to judge it on: give a problem, a generator or a folder of tests"
        } else if !has_own_inputs && (self.reference.is_some() || self.has_own_comparison()) {
            "a reference, a checker or a tolerance is for inputs of your own: give a generator or a folder of tests"
        } else if self.generator.is_some() && !has_answers {
            "the generator's inputs need answers: give a reference, a checker or a problem"
        } else if self.generator.is_some() && self.rounds == Some(0) && self.data.is_none() && self.problem.is_none() {
            "with no rounds there is nothing to judge it on"
        } else {
            return Ok(());
        };
        Err(Error::Invalid(fault.to_owned()))
    }
}

fn words(command: impl IntoIterator<Item = impl Into<OsString>>) -> Option<Vec<OsString>> {
    Some(command.into_iter().map(Into::into).collect())
}
