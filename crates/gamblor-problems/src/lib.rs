//! Classic contest problems with several approaches each, and a local judge.
