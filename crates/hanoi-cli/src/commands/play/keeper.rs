//! Saves a line-by-line game and handles signals on a second thread, while the game's own thread is blocked.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;

use super::sitting::Sitting;
use crate::{interrupt, output};

/// How often that thread wakes, and so the longest that a signal waits.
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

    /// Do not block while holding this lock, or saves and signals would wait too.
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
