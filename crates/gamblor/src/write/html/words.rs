//! The rules as they were stated, for the report to list.

use super::names::name;
use crate::message::printable;
use crate::rules::Naming;
use crate::{Problem, Shell};

pub(super) fn rules(problem: &Problem, shell: Shell) -> Vec<String> {
    let naming = Naming { shell, place: &|place| name(&problem.table, place) };
    problem.rules.spell(&naming).iter().map(|setting| printable(setting.trim_matches('`'))).collect()
}
