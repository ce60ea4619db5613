//! Looks after the files of a line-by-line game, while that waits for a line, a search or a reader.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;

use super::sitting::Sitting;
use crate::{interrupt, output};

/// A signal waits for at most this long.
const ROUND: Duration = Duration::from_millis(50);

pub struct Keeper {
    sitting: Mutex<Sitting>,
    /// The troubles that the player has been told of.
    told: Mutex<Vec<String>>,
}

impl Keeper {
    pub fn new(sitting: Sitting) -> Self {
        Self { sitting: sitting.into(), told: Mutex::default() }
    }

    /// Nothing may be waited for while this is held.
    pub fn sitting(&self) -> MutexGuard<'_, Sitting> {
        self.sitting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves if that is due, and tells of any new trouble.
    pub fn tend(&self) {
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sitting = self.sitting();
        sitting.autosave();
        let troubles = sitting.troubles();
        drop(sitting);
        let new = troubles.iter().filter(|trouble| !told.contains(trouble));
        new.for_each(|trouble| output::tell(&format!("{trouble}\n")));
        *told = troubles;
    }

    /// Plays the game, and closes the sitting after it, or when a signal comes.
    pub fn during(&self, play: impl FnOnce() -> Result<()>) -> Result<()> {
        let (playing, ended) = mpsc::channel::<()>();
        let keep = move || {
            while ended.recv_timeout(ROUND) == Err(RecvTimeoutError::Timeout) {
                if interrupt::check().is_err() {
                    let mut sitting = self.sitting();
                    sitting.close().err().inspect(output::report);
                    let _ = interrupt::obey();
                }
                self.tend();
            }
        };
        interrupt::deferred(|| {
            let played = std::thread::scope(|scope| {
                scope.spawn(keep);
                // The keeper ends when this is dropped, on a panic too.
                let _playing = playing;
                play()
            });
            self.sitting().close().and(played)
        })?
    }
}
