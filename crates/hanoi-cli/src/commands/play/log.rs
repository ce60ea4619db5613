//! The CSV file of attempts. Its columns are in `docs/reference.md`.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use hanoi::frontend::session::{Answer, Event, Session, Way};
use hanoi::game::Refused;
use hanoi::notation::csv_row;
use hanoi::{Move, Peg, Position};

const HEADER: &str = "time,seconds,action,disk,from,to,legal,reason,position,distance";

pub struct Log {
    path: PathBuf,
    file: File,
    /// The rows that are not written yet, since the first of them waits for its distance.
    rows: VecDeque<Row>,
    /// Why a row could not be written. No later one is, so that the log has no hole.
    pub failure: Option<String>,
}

struct Row {
    /// The cells before the position.
    head: Vec<String>,
    position: Position,
    distance: Option<String>,
}

impl Log {
    /// Adds to a log that is there, and to no other file.
    pub fn open(path: &Path) -> Result<Self> {
        let cannot = || cannot_write(path);
        // Open a pipe for writing only: as its own reader, the game would never see the real reader close it.
        let opened = File::options().read(path.is_file()).append(true).create(true).open(path);
        let mut file = opened.with_context(cannot)?;
        let (mut head, mut last) = (Vec::new(), [b'\n']);
        if file.metadata().is_ok_and(|about| about.is_file() && about.len() > 0) {
            Read::by_ref(&mut file).take(200).read_to_end(&mut head).with_context(cannot)?;
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read(&mut last)).with_context(cannot)?;
        }
        if head.is_empty() {
            writeln!(file, "{HEADER}").with_context(cannot)?;
        } else if !String::from_utf8_lossy(&head).trim_start_matches('\u{feff}').starts_with(HEADER)
        {
            bail!("'{}' is not a log of attempts; name another file", path.display());
        } else if last != *b"\n" {
            writeln!(file).with_context(cannot)?;
        }
        Ok(Self { path: path.into(), file, rows: VecDeque::new(), failure: None })
    }

    pub fn add_event(&mut self, event: &Event, session: &Session, elapsed: Duration) {
        let name = |peg: Option<Peg>| peg.map(|peg| session.names.of(peg)).unwrap_or_default();
        let legal = |action: &str, Move { disk, from, to }| {
            [action, &disk.to_string(), &name(Some(from)), &name(Some(to)), "true", ""]
                .map(String::from)
        };
        let cells = match event {
            Event::Moved(step) => legal("move", *step),
            Event::Hinted(step) => legal("hint", *step),
            Event::Refused(Refused { from, to, reason, .. }) => {
                let disk = from.and_then(|peg| session.game().position().top(peg));
                let disk = disk.map(|disk| disk.to_string()).unwrap_or_default();
                ["move", &disk, &name(*from), &name(*to), "false", reason.as_str()]
                    .map(String::from)
            }
            Event::Finished => return self.add("finish", session, elapsed),
            Event::Undone => return self.add("undo", session, elapsed),
            Event::Redone => return self.add("redo", session, elapsed),
            Event::Restarted => return self.add("restart", session, elapsed),
            Event::Begun => return self.add("new", session, elapsed),
        };
        self.push(cells, session, elapsed);
    }

    /// Adds a row that is about no move.
    pub fn add(&mut self, action: &str, session: &Session, elapsed: Duration) {
        self.push([action, "", "", "", "", ""].map(String::from), session, elapsed);
    }

    fn push(&mut self, cells: [String; 6], session: &Session, elapsed: Duration) {
        let time = humantime::format_rfc3339_millis(SystemTime::now());
        self.rows.push_back(Row {
            head: [&[time.to_string(), format!("{:.3}", elapsed.as_secs_f64())], &cells[..]]
                .concat(),
            position: session.game().position().clone(),
            distance: session.way_home().map(proven_distance),
        });
        self.write(false);
    }

    /// The position whose distance is needed next.
    pub fn waits_for(&self) -> Option<&Position> {
        self.rows.front().map(|row| &row.position)
    }

    pub fn take(&mut self, Answer { question, way }: &Answer) {
        let rows = self.rows.iter_mut().filter(|row| row.position == *question.puzzle.start());
        rows.for_each(|row| row.distance = Some(proven_distance(way.as_ref().ok())));
        self.write(false);
    }

    /// Writes the rows whose distance is known, or `all` of them.
    pub fn write(&mut self, all: bool) {
        while let Some(Row { head, position, distance }) =
            self.rows.pop_front_if(|row| all || row.distance.is_some())
        {
            let row = csv_row(
                head.into_iter().chain([position.to_string(), distance.unwrap_or_default()]),
            );
            let describe = |error: io::Error| format!("{}: {error}", cannot_write(&self.path));
            self.failure = self
                .failure
                .take()
                .or_else(|| self.file.write_all(row.as_bytes()).err().map(describe));
        }
    }
}

fn proven_distance(way: Option<&Way>) -> String {
    way.filter(|way| way.proven).map(|way| way.distance.to_string()).unwrap_or_default()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the log '{}'; check its folder, and the space left", path.display())
}
