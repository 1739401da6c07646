//! Max-plus steps over rows of numbers: the vector engine inside gamblor.
