//! The requests in Xlib's buffer, as a hook sees them on their way to the server.

/// The request that does nothing, whatever its length.
pub(super) const NO_OPERATION: u8 = 127;

/// Each request and where it starts. Its third and fourth bytes are its length in words.
pub(super) fn requests(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let words = u16::from_ne_bytes([*bytes.get(next + 2)?, *bytes.get(next + 3)?]);
        let request = bytes.get(next..next + usize::from(words) * 4).filter(|_| words > 0)?;
        next += request.len();
        Some((next - request.len(), request))
    })
}
