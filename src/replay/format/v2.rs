//! Records of version 2. Each event and step is stored with its length, so that a reader can pass
//! over a kind or a field that it does not know.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Record, Times, is_valid};
use crate::Step;

/// More zeros than all the fields that a record may lack.
const PADDING: [u8; 64] = [0; 64];

#[derive(Serialize, Deserialize)]
enum Stored<'a> {
    Seed(u64),
    Jump(u64),
    End,
    NextTick(i64),
    Event(i64, &'a [u8]),
    Step(&'a [u8]),
}

fn append(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("steps are plain data");
}

/// `body` is scratch space, kept so that steady recording allocates nothing.
pub(super) fn write(record: &Record, times: &mut Times, body: &mut Vec<u8>, bytes: &mut Vec<u8>) {
    body.clear();
    let stored = match *record {
        Record::Seed(seed) => Stored::Seed(seed),
        Record::Jump(time) => {
            times.jump(time.as_nanos());
            Stored::Jump(time.as_nanos())
        }
        Record::End => Stored::End,
        Record::Step(ref step) if !is_valid(step) => return,
        Record::Unknown => return,
        Record::Step(Step::Event(time, event)) => {
            let (time, last, (due, next_tick)) = (time.as_nanos(), times.time, times.next_tick());
            times.event_at(time, event);
            if event == next_tick {
                Stored::NextTick(time.wrapping_sub(due) as i64)
            } else {
                append(&event, body);
                Stored::Event(time.wrapping_sub(last) as i64, body)
            }
        }
        Record::Step(ref step) => {
            append(step, body);
            Stored::Step(body)
        }
    };
    append(&stored, bytes);
}

/// `Ok(None)` for a variant or a name that this release does not know.
fn parse<T: DeserializeOwned>(body: &[u8]) -> postcard::Result<Option<T>> {
    use postcard::Error::{DeserializeUnexpectedEnd, SerdeDeCustom};
    let parsed = match postcard::from_bytes(body) {
        // It is from before its last fields were added.
        Err(DeserializeUnexpectedEnd) => postcard::from_bytes(&[body, &PADDING].concat()),
        parsed => parsed,
    };
    if let Err(SerdeDeCustom) = parsed { Ok(None) } else { parsed.map(Some) }
}

pub(super) fn read<'a>(bytes: &'a [u8], times: &mut Times) -> Option<(Record, &'a [u8])> {
    let (stored, rest) = postcard::take_from_bytes(bytes).ok()?;
    let record = match stored {
        Stored::Seed(seed) => Record::Seed(seed),
        Stored::Jump(time) => times.jump(time),
        Stored::End => Record::End,
        Stored::NextTick(off) => times.next_tick_off(off),
        Stored::Event(delay, body) => match parse(body).ok()? {
            Some(event) => times.event_after(delay, event),
            None => {
                times.time = times.time.wrapping_add_signed(delay);
                Record::Unknown
            }
        },
        Stored::Step(body) => parse(body).ok()?.map_or(Record::Unknown, Record::Step),
    };
    Some((record, rest))
}
