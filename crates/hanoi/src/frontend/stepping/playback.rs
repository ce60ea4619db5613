use super::{Breach, Recording, Roles};

/// A recording, with what its calls promised.
#[derive(Debug)]
pub(super) struct Playback {
    pub recording: Recording,
    /// Each call's promise, by index into `recording.calls`; `None` if its arguments do not show one.
    pub promises: Vec<Option<Roles>>,
    pub breach: Option<Breach>,
}

impl Playback {
    pub fn promise(&self, call: usize) -> Option<Roles> {
        self.promises.get(call).copied().flatten()
    }

    pub fn has_broken(&self, call: usize) -> bool {
        self.breach.as_ref().is_some_and(|breach| breach.call == call)
    }
}
