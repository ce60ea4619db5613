//! Separates what the harness adds to a rewritten program's output from the program's own.

/// Part of every name that is added to a student's program, and of its files' names.
pub const NAME: &str = "hanoi__harness";
/// The line before each list that a function gave back.
const SEPARATOR: char = '\x1e';

/// What was printed, and the first list that was given back and is not empty.
pub fn split(stdout: &str) -> (&str, &str) {
    let mut parts = stdout.split(SEPARATOR);
    let printed = parts.next().unwrap_or_default();
    (printed, parts.map(str::trim_start).find(|part| !part.is_empty()).unwrap_or_default())
}

/// A stack trace without the harness's frames. If the call `is_ours`, the frame of `main` goes too.
pub fn without_our_frames(stderr: &str, is_ours: bool) -> String {
    let mut kept: Vec<&str> = Vec::new();
    let mut is_within = false;
    for line in stderr.lines() {
        let is_frame = line.starts_with("  File ") || line.trim_start().starts_with("at ");
        // Python follows a frame with its code, and that with marks under it.
        is_within &= !is_frame && line.starts_with("    ");
        let is_main = is_frame
            && [".main(", "Object.<anonymous>", "file://", "node:internal"]
                .iter()
                .any(|main| line.contains(main));
        if line.contains(NAME) || (is_ours && is_main) {
            kept.pop_if(|last| !is_frame && !is_within && last.starts_with("  File "));
            is_within = true;
        }
        kept.extend((!is_within).then_some(line));
    }
    kept.join("\n")
}
