//! Pipes and files.

use std::io::{Read, Seek};
use std::process::Stdio;
use std::time::Duration;

use crate::support::{command, feed, stdout};

#[test]
fn files_pipes_and_slow_pipes_get_the_same_bytes() {
    let numbered = "solve 19 --template {step}:_disk_{disk}_goes_from_{from}_to_{to}";
    for arguments in
        ["solve 17", "solve 17 --format pddl", "solve 110 --pegs 4 --format json", numbered]
    {
        let mut file = tempfile::tempfile().unwrap();
        assert!(command(arguments).stdout(file.try_clone().unwrap()).status().unwrap().success());
        let mut expected = String::new();
        file.rewind().and_then(|()| file.read_to_string(&mut expected)).unwrap();
        assert!(expected.len() > 2 << 20);
        assert!(stdout(arguments) == expected, "{arguments}");
        assert!(
            feed(command(arguments).env("HANOI_NO_VMSPLICE", "1"), "").stdout == expected,
            "{arguments}"
        );

        // The last part is read after the writer has gone.
        let mut child = command(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let (mut pipe, mut slow) = (child.stdout.take().unwrap(), Vec::new());
        while child.try_wait().unwrap().is_none() {
            pipe.by_ref().take(expected.len() as u64 / 60).read_to_end(&mut slow).unwrap();
            std::thread::sleep(Duration::from_millis(3));
        }
        pipe.read_to_end(&mut slow).unwrap();
        assert!(slow == expected.as_bytes(), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn non_blocking_pipes_are_waited_for() {
    use std::io::Write;

    use rustix::fs::{OFlags, fcntl_setfl};

    let late = || std::thread::sleep(Duration::from_millis(100));
    let cases = [
        "solve 17",
        "solve 17 --template {step}_{from}_{to}",
        "explain 12",
        "generate -n 3 --count 300 --seed 1",
    ];
    for (arguments, is_lent) in
        cases.into_iter().map(|case| (case, true)).chain([(cases[0], false)])
    {
        let (mut reader, writer) = std::io::pipe().unwrap();
        fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
        let plain_writes = (!is_lent).then_some(("HANOI_NO_VMSPLICE", "1"));
        let mut child = command(arguments).envs(plain_writes).stdout(writer).spawn().unwrap();
        late();
        let mut printed = String::new();
        reader.read_to_string(&mut printed).unwrap();
        assert!(child.wait().unwrap().success(), "{arguments}");
        assert!(printed.len() > 1 << 16 && printed == stdout(arguments), "{arguments}");
    }
    for (arguments, input) in
        [("check -n 1", "A C\n"), ("solve", "1\n"), ("play 1 --plain", "A C\n")]
    {
        let (reader, mut writer) = std::io::pipe().unwrap();
        fcntl_setfl(&reader, OFlags::NONBLOCK).unwrap();
        let mut child = command(arguments).stdin(reader).stdout(Stdio::null()).spawn().unwrap();
        late();
        writer.write_all(input.as_bytes()).unwrap();
        drop(writer);
        assert!(child.wait().unwrap().success(), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let endless = [
        "solve 64",
        "solve 64 --method recursive",
        "solve 10000 --method binary",
        "solve 64 --template {step}",
        "explain 10000",
        "explain 200 --method binary",
    ];
    for arguments in endless {
        let mut child =
            command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for arguments in
        ["solve 3", "solve 20", "count 3", "show 3 --json", "explain 3", "man", "--help"]
    {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = command(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("the disk is full"),
            "{arguments}"
        );
    }
}

#[cfg(unix)]
#[test]
fn what_cannot_fit_the_disk_is_refused_beforehand() {
    let file = tempfile::tempfile().unwrap();
    let output = command("solve 64").stdout(file.try_clone().unwrap()).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), file.metadata().unwrap().len()), (Some(2), 0));
    assert!(
        ["443 EB", "--limit", "--force"].iter().all(|part| message.contains(part)),
        "{message}"
    );
}
