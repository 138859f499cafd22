//! A text field.
