use std::io::Write;
use std::process::{Command, Stdio};

pub const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The command with arguments that single spaces separate.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(HANOI);
    command.args(arguments.split(' ').filter(|argument| !argument.is_empty()));
    command.env_remove("NO_COLOR").env("TERM", "xterm-256color");
    command
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The command may end without reading it all.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(arguments: &str) -> Run {
    feed(&mut command(arguments), "")
}

/// What a successful run prints.
pub fn stdout(arguments: &str) -> String {
    let run = run(arguments);
    assert_eq!(run.status, 0, "hanoi {arguments}: {}", run.stderr);
    run.stdout
}

pub fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&stdout(arguments)).unwrap()
}
