//! The forms that a table may have, and the roles of its columns.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// One row a step, and one column a place.
    Wide,
    /// One row a place, and one column a step.
    ByPlace,
    /// One row a cell.
    Long,
    /// One cell a step. Its label joins the row's label and the column's heading, as with days by hours.
    Crossed { heading_first: bool },
}

pub(crate) struct Roles {
    pub(crate) form: Form,
    /// The columns that together label a row, if any do.
    pub(crate) label: Vec<usize>,
    /// The column that names a row's place. With none, a long or a crossed table is one place.
    pub(crate) place: Option<usize>,
    /// The columns of rewards, in order. With none, the rows are counted.
    pub(crate) values: Vec<usize>,
}

impl Roles {
    /// Whether the rows hold nothing but rewards.
    pub(super) fn is_unlabelled(&self) -> bool {
        self.label.is_empty() && self.place.is_none()
    }

    pub(super) fn is_value(&self, column: usize) -> bool {
        self.values.binary_search(&column).is_ok()
    }
}
