//! Ctrl-C, and other signals that end the program. They can be put off until something has been tidied
//! up: a draft of a file, a game that is not saved, or the programs that are being marked.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether a signal ends the program at once.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// How many parts of the program are putting signals off.
static HOLDS: Mutex<usize> = Mutex::new(0);
static CAUGHT: Mutex<Vec<c_int>> = Mutex::new(Vec::new());

/// The signals that end the program, except any that it was started to ignore, as by `nohup`.
pub fn signals() -> Vec<c_int> {
    #[cfg(unix)]
    return TERM_SIGNALS
        .iter()
        .copied()
        .chain([libc::SIGHUP])
        .filter(|&signal| !is_ignored(signal))
        .collect();
    #[cfg(not(unix))]
    TERM_SIGNALS.to_vec()
}

/// Takes note of these signals from now on, even of one that was ignored.
pub fn catch(signals: &[c_int]) -> io::Result<()> {
    let mut caught = CAUGHT.lock().unwrap_or_else(PoisonError::into_inner);
    for &signal in signals {
        if !caught.contains(&signal) {
            flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
            flag::register_conditional_default(signal, IS_FATAL.clone())?;
            caught.push(signal);
        }
    }
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe crate in use can ask this")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a write past the limit on a file's size fail as on a full disk, and not end the program.
pub fn survive_file_limit() {
    #[cfg(unix)]
    let _ = flag::register(libc::SIGXFSZ, Arc::default());
}

/// Runs `work` with signals put off until it ends. It must be short, or stop soon after [`check`] fails.
pub fn deferred<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    hold()?;
    let result = work();
    let mut holds = HOLDS.lock().unwrap_or_else(PoisonError::into_inner);
    *holds -= 1;
    if *holds == 0 {
        IS_FATAL.store(true, Ordering::SeqCst);
        obey()?;
    }
    Ok(result)
}

/// Puts signals off for good, for a caller that listens to them itself.
pub fn hold() -> io::Result<()> {
    let mut holds = HOLDS.lock().unwrap_or_else(PoisonError::into_inner);
    IS_FATAL.store(false, Ordering::SeqCst);
    *holds += 1;
    catch(&signals())
}

/// Fails once a signal has come.
pub fn check() -> io::Result<()> {
    match SIGNAL.load(Ordering::SeqCst) {
        0 => Ok(()),
        _ => Err(io::ErrorKind::Interrupted.into()),
    }
}

/// Ends the program by the signal that has come, if one has.
pub fn obey() -> io::Result<()> {
    match SIGNAL.load(Ordering::SeqCst) {
        0 => Ok(()),
        signal => signal_hook::low_level::emulate_default_handler(signal as c_int),
    }
}
