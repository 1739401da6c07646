//! The reading options that take one of a few words.

pub use gamblor_table::choices::DateOrder;

gamblor_table::choices! {
    /// Which way round a wide table or a bare matrix is.
    PlacesIn {
        /// One row a place, and one column a step.
        Rows = "rows",
        /// One column a place, and one row a step.
        Columns = "columns",
        /// Neither: it is one place, whose steps run through both, as with a row a day and a column an hour.
        Neither = "none",
    }

    /// What an empty or absent cell is.
    Missing {
        /// It cannot be played.
        Closed = "closed",
        /// It pays 0.
        Zero = "zero",
    }

    /// What becomes of times that are absent from an otherwise regular series.
    Gaps {
        /// They are steps on which every place is closed.
        Closed = "closed",
        /// They are skipped, so the steps on either side are neighbours.
        Join = "join",
        /// Each place keeps its last value, as suits a log of changes.
        Hold = "hold",
    }

    /// Which end of its step a time stands for.
    LabelsAt {
        /// The step begins then.
        Start = "start",
        /// The step ends then.
        End = "end",
    }

    /// How several values for one cell are combined. Empty values take no part.
    Repeats {
        /// Their sum.
        Sum = "sum",
        /// Their mean, which is an `f64`.
        Mean = "mean",
        /// The least.
        Min = "min",
        /// The greatest.
        Max = "max",
        /// How many there are.
        Count = "count",
    }

    /// The mark between a number's whole part and its fraction.
    Decimal {
        /// `1,250.75`
        Point = "point",
        /// `1.250,75`
        Comma = "comma",
    }
}
