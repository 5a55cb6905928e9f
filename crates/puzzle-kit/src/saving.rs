//! The `serde` form of a puzzle of any kind, which is the text of its puzzle file.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::job::Job;
use crate::loaded::AnyPuzzle;
use crate::report::Format;
use crate::verb::Verb;

/// Its TOML puzzle file as one string, with the player's entries and marks.
impl Serialize for AnyPuzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let job = Job::new(Verb::Show);
        let record = job.run(self.clone());
        if let Some(message) = record.message() {
            return Err(ser::Error::custom(message));
        }
        let file = job.write(&[record], &Format::Toml.into()).map_err(ser::Error::custom)?;
        serializer.serialize_str(&file.text())
    }
}

impl<'de> Deserialize<'de> for AnyPuzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
