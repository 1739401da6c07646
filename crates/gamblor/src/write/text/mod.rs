//! A plan as text for people, about a screen long however large it is.

mod periods;
mod plan;
mod route;
mod table;

pub use plan::text;
pub use table::table;
