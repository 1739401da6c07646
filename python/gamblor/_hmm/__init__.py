"""The decoders. They turn each argument into a plain array, and leave the checks on its values to the Rust library."""
