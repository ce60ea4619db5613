//! Ctrl-C. The programs run in sessions of their own, which the terminal's signal does not reach, so
//! it is caught, and obeyed once they have been ended and their folders removed.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Does `work`, which is to fail soon after [`check`] does. After a signal, this never returns.
pub fn deferred<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    let mut signals = TERM_SIGNALS.to_vec();
    // Under `nohup` there is no terminal, and its signal is to stay ignored.
    #[cfg(unix)]
    signals
        .extend(io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP));
    let is_done = Arc::default();
    for signal in signals {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&is_done))?;
    }
    let result = work();
    is_done.store(true, Ordering::SeqCst);
    match SIGNAL.load(Ordering::SeqCst) {
        0 => Ok(result),
        signal => signal_hook::low_level::emulate_default_handler(signal as i32).map(|()| result),
    }
}

pub fn check() -> io::Result<()> {
    match SIGNAL.load(Ordering::SeqCst) {
        0 => Ok(()),
        _ => Err(io::ErrorKind::Interrupted.into()),
    }
}
