//! A [`Plan`](crate::Plan) as text, JSON, CSV or HTML. Knows nothing of reading.
