//! A file of any kind, as rows of cells. A new kind of file is a module here and a line in [`open`].

#[cfg(feature = "zip")]
pub(crate) mod archive;
mod delimited;
pub(crate) mod file;
mod foreign;
mod json;
#[cfg(feature = "parquet")]
mod parquet;
mod recognise;
mod request;
mod rows;
mod separator;
pub(crate) mod text;
#[cfg(feature = "xlsx")]
mod xlsx;

pub(crate) use recognise::open;
pub(crate) use request::Request;
pub(crate) use rows::Container;
