//! The bytes of a layer in a recording. Without the feature `replay` there are none.

/// Leads the bytes, so that a later layout can be told from this one.
#[cfg(feature = "replay")]
const VERSION: u8 = 1;

#[cfg(feature = "replay")]
pub(crate) fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![VERSION]).unwrap_or_default()
}

#[cfg(feature = "replay")]
pub(crate) fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes.strip_prefix(&[VERSION])?).ok()
}

#[cfg(not(feature = "replay"))]
pub(crate) fn encode<T>(_: &T) -> Vec<u8> {
    Vec::new()
}

#[cfg(not(feature = "replay"))]
pub(crate) fn decode<T>(_: &[u8]) -> Option<T> {
    None
}

/// What recordings call a layer of this `kind` for the enum `A`. It leaves the enum's module out, so
/// that it can be moved.
pub(crate) fn layer_name<A>(kind: &str) -> String {
    format!("{kind}<{}>", std::any::type_name::<A>().rsplit("::").next().unwrap_or_default())
}
