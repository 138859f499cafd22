//! The sound output.
