//! The options that take one of a few words.

gamblor_table::choices! {
    /// What becomes of a period in which the least quota or energy cannot be met.
    Short {
        /// No plan is legal.
        Error = "error",
        /// A period with too few open steps is passed over.
        Skip = "skip",
        /// It plays the most that the other rules allow, as cheaply as it can.
        Fill = "fill",
    }

    /// Which of equally good plans along one route is taken.
    Prefer {
        /// The one that plays earliest.
        Early = "early",
        /// The one that plays latest.
        Late = "late",
    }
}
