//! The two ends of a search, on two cores.

use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::Duration;

use crate::Budget;

/// How often a thread looks for a message before it sleeps: about a millisecond's worth. Waking a
/// core that sleeps can take as long as a whole round.
const LOOKS: usize = 2000;

/// Runs a job on two inputs: in parallel if the flag says that it is long enough to pay for that.
pub(super) type Both<'a, I, T> = &'a mut dyn FnMut(bool, [I; 2]) -> [T; 2];

/// Calls `run` with a way to do `work` again and again, with the same second thread.
pub(super) fn with_helper<I: Send, T: Send, R>(
    budget: &Budget,
    work: impl Fn(I) -> T + Sync,
    run: impl FnOnce(Both<I, T>) -> R,
) -> R {
    static CORES: OnceLock<usize> = OnceLock::new();
    let cores = || *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from));
    let work = &work;
    // The web page has no threads, and need not carry their code.
    if cfg!(target_os = "unknown") {
        return run(&mut |_, inputs| inputs.map(work));
    }
    thread::scope(|scope| {
        // `None` also if the system refuses the thread.
        let start = || -> Option<(Sender<I>, Receiver<T>)> {
            let ((inputs, inbox), (outbox, outputs)) = (channel(), channel());
            let help = move || {
                find_a_core();
                while receive(&inbox).is_some_and(|input| outbox.send(work(input)).is_ok()) {}
            };
            let helper = (budget.threads.unwrap_or_else(cores) > 1)
                .then(|| thread::Builder::new().spawn_scoped(scope, help).ok());
            helper.flatten().map(|_| (inputs, outputs)).inspect(|_| find_a_core())
        };
        let mut helper = None;
        run(&mut |is_long, [first, second]| match is_long
            .then(|| helper.get_or_insert_with(start).as_ref())
            .flatten()
        {
            Some((inputs, outputs)) => {
                _ = inputs.send(second);
                [work(first), receive(outputs).expect("the second thread has not panicked")]
            }
            None => [first, second].map(work),
        })
    })
}

/// Does `work` on both inputs, side by side if it `is_long` enough to pay for a thread.
pub(super) fn both<I: Send, T: Send>(
    budget: &Budget,
    is_long: bool,
    inputs: [I; 2],
    work: impl Fn(I) -> T + Sync,
) -> [T; 2] {
    with_helper(budget, work, |both| both(is_long, inputs))
}

/// The same for two different pieces of work.
pub(super) fn join<A: Send, B: Send>(
    budget: &Budget,
    is_long: bool,
    one: impl Fn() -> A + Sync,
    other: impl Fn() -> B + Sync,
) -> (A, B) {
    let [(one, _), (_, other)] = both(budget, is_long, [true, false], |is_first| {
        (is_first.then(&one), (!is_first).then(&other))
    });
    one.zip(other).expect("each has been done")
}

/// Sleeps briefly: a new thread may share its parent's core for milliseconds, but wakes on an idle one.
fn find_a_core() {
    thread::sleep(Duration::from_micros(1));
}

fn receive<T>(receiver: &Receiver<T>) -> Option<T> {
    for _ in 0..LOOKS {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            received => return received.ok(),
        }
    }
    receiver.recv().ok()
}
