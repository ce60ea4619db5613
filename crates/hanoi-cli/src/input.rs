//! Opens a user's file, or stdin, as UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use hanoi::PuzzleBuilder;
use hanoi::check::{Checker, Report};
use hanoi::eval::{Record, Row, RowError, records};
use hanoi::game::{Game, LoadError, puzzle_of_save};

use crate::{output, waiting};

/// How much of the input is read to tell a saved game from a list of moves.
const SNIFF_BYTES: u64 = 8000;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
const BUFFER_BYTES: usize = 128 << 10;
const ANNOTATED_BYTES: u64 = 16 << 20;
/// The most bytes that are read of a saved game: room for some six million moves.
const SAVE_BYTES: u64 = 256 << 20;

pub struct Input {
    pub name: String,
    /// Its bytes on disk, if it is a file.
    pub size: Option<u64>,
    pub text: Box<dyn BufRead>,
}

impl Input {
    /// No path, or `-`, is stdin.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        Ok(Self::open_bytes(path)?.decode())
    }

    /// The same for a file that may be gzipped.
    pub fn unzip(path: &Path) -> Result<Self> {
        let mut input = Self::open_bytes(Some(path))?;
        if input.text.fill_buf().is_ok_and(|head| head.starts_with(&GZIP_MARK)) {
            input.text = Box::new(BufReader::new(MultiGzDecoder::new(input.text)));
            input.size = None;
        }
        Ok(input.decode())
    }

    fn open_bytes(path: Option<&Path>) -> Result<Self> {
        let (name, size, text): (_, _, Box<dyn BufRead>) = match path.filter(|path| *path != "-") {
            Some(path) => {
                let name = format!("'{}'", path.display());
                let file = File::open(path).with_context(|| {
                    match path.to_string_lossy().parse::<usize>() {
                        Ok(disks) => {
                            format!("cannot open {name} (for {disks} disks, write -n {disks})")
                        }
                        Err(_) => format!("cannot open {name}; check its path"),
                    }
                })?;
                let size =
                    file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
                (name, size, Box::new(BufReader::new(file)))
            }
            None => {
                if io::stdin().is_terminal() {
                    output::note("reading from the terminal; end with Ctrl-D, or name a file");
                }
                ("stdin".into(), None, Box::new(waiting::stdin()))
            }
        };
        Ok(Self { name, size, text })
    }

    /// A byte order mark tells UTF-16. Other bytes pass as they are.
    fn decode(self) -> Self {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(self.text);
        Self { text: Box::new(BufReader::with_capacity(BUFFER_BYTES, text)), ..self }
    }

    /// Its rows. CSV is known by a heading that is one of `columns`.
    pub fn records(self, columns: &[&str]) -> Result<impl Iterator<Item = Result<Record>> + use<>> {
        let rows =
            records(self.text, columns).with_context(|| format!("cannot read {}", self.name))?;
        Ok(rows.map(move |row| row.with_context(|| format!("cannot go on with {}", self.name))))
    }

    /// Calls `take` with each problem in the file. Fails if there are none.
    pub fn problems(
        self,
        columns: &[&str],
        mut take: impl FnMut(Row) -> Result<(), RowError>,
    ) -> Result<()> {
        let (name, mut rows) = (self.name.clone(), 0);
        for record in self.records(columns)? {
            rows += 1;
            record?.row().and_then(&mut take).with_context(|| format!("row {rows} of {name}"))?;
        }
        ensure!(rows > 0, "{name} has no problems; give a file as 'hanoi generate' writes it");
        Ok(())
    }

    /// The puzzle of a saved game, if that is what this is. Its moves can be checked even if it could
    /// not be resumed.
    pub fn saved_puzzle(&mut self) -> Result<Option<PuzzleBuilder>> {
        let cannot = || format!("cannot read {}", self.name);
        let mut head = Vec::new();
        self.text.by_ref().take(SNIFF_BYTES).read_to_end(&mut head).with_context(cannot)?;
        let mut puzzle = None;
        if puzzle_of_save(&String::from_utf8_lossy(&head)) != Err(LoadError::NotASave) {
            self.text.by_ref().take(SAVE_BYTES).read_to_end(&mut head).with_context(cannot)?;
            let text = String::from_utf8_lossy(&head);
            puzzle = Some(puzzle_of_save(&text).with_context(|| {
                format!("{} is a save, but options such as -n and --pegs have to give all of its puzzle", self.name)
            })?);
            if let Err(error) = Game::load(&text) {
                output::note(output::printable(&format!(
                    "{} cannot be resumed: {error}",
                    self.name
                )));
            }
        }
        self.text = Box::new(
            Cursor::new(head).chain(std::mem::replace(&mut self.text, Box::new(io::empty()))),
        );
        Ok(puzzle.as_ref().map(Into::into))
    }

    pub fn check(mut self, checker: &Checker) -> Result<Report> {
        let mut reading = checker.start();
        while !reading.is_decided() {
            let bytes =
                self.text.fill_buf().with_context(|| format!("cannot read {}", self.name))?;
            if bytes.is_empty() {
                break;
            }
            reading.feed(bytes);
            let count = bytes.len();
            self.text.consume(count);
        }
        let report = reading.finish();
        output::status::clear();
        Ok(report)
    }

    /// The report with its spans, which take memory in proportion to the text.
    pub fn annotate(self, checker: &Checker) -> Result<Report> {
        let mut bytes = Vec::new();
        self.text
            .take(ANNOTATED_BYTES + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", self.name))?;
        if bytes.len() as u64 > ANNOTATED_BYTES {
            let most = ANNOTATED_BYTES >> 20;
            bail!(
                "{} has over {most} MiB, too much to annotate; leave --annotate out, or give a part of it",
                self.name
            );
        }
        let report = checker.annotate(&String::from_utf8_lossy(&bytes));
        output::status::clear();
        Ok(report)
    }
}

pub fn load_game(path: &Path) -> Result<Game> {
    let (input, mut bytes) = (Input::open(Some(path))?, Vec::new());
    input
        .text
        .take(SAVE_BYTES)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", input.name))?;
    Game::load(&String::from_utf8_lossy(&bytes))
        .with_context(|| format!("cannot resume {}", input.name))
}
