//! Files to a [`Table`](crate::Table) and [`Edges`](crate::Edges). Knows nothing of planning.
