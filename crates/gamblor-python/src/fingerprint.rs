//! A hash of an array, by which a plan notices that its rewards have changed.

use std::hash::{BuildHasher, Hasher};

use foldhash::quality::FixedState;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

/// A 64-bit hash of these bytes, taken about as fast as memory can be read.
#[pyfunction]
pub(crate) fn fingerprint(py: Python<'_>, data: PyReadonlyArray1<'_, u8>) -> PyResult<u64> {
    let bytes = data.as_slice()?;
    Ok(py.detach(|| {
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(bytes);
        hasher.finish()
    }))
}
