//! The solver against plain methods, on small seeded sites with many ties.

mod functions;
mod plain;
mod rounding;
mod sample;
mod sites;
