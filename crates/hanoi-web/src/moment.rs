//! All that the page shows at a cursor.

use hanoi::frontend::chapters::counter_remark;
use hanoi::frontend::stepping::{CallNode, CodeLine, Cursor, OpenCall, Stride};
use hanoi::lesson::Language;
use hanoi::picture::Scene;
use serde::Serialize;
use tsify::Tsify;

use crate::board::{BoardState, Roles};

/// Its counts are strings, since they may be too large for a JavaScript number.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Moment {
    board: BoardState,
    said: String,
    is_by_line: bool,
    /// The lines or the moves so far, and in all.
    place: String,
    length: String,
    /// The moves so far, and in all.
    made: String,
    moves: String,
    refused: Option<Refused>,
    roles: Option<Roles>,
    code: Vec<CodeLine>,
    stack: Vec<OpenCall>,
    /// The visible part of the call tree, and how many outer calls lie above it.
    tree: Option<(CallNode, usize)>,
    /// What a learner's program has printed.
    output: Option<String>,
    has_program: bool,
    counter: Option<Counter>,
    /// The triangle of all positions, as SVG.
    graph: Option<String>,
}

/// A move that cannot be made.
#[derive(Serialize, Tsify)]
pub struct Refused {
    disk: i32,
    from: usize,
    to: usize,
}

#[derive(Serialize, Tsify)]
pub struct Counter {
    digits: String,
    remark: String,
}

impl Moment {
    pub fn at(cursor: &Cursor, language: Language, levels: usize, wants_graph: bool) -> Self {
        let (moves, names, made) = (cursor.moves(), cursor.names(), cursor.made());

        let graph = || Scene::new(moves).names(names.clone()).after(made.clone()).graph().ok();
        Self {
            board: BoardState::new(moves.puzzle(), cursor.position(), names),
            said: cursor.sentence(),
            is_by_line: cursor.stride() == Stride::Line,
            place: cursor.place().to_string(),
            length: cursor.length().to_string(),
            made: cursor.move_number().to_string(),
            moves: cursor.last_move_number().to_string(),
            refused: cursor.refused().map(|(disk, [from, to])| Refused {
                disk,
                from: from.index(),
                to: to.index(),
            }),
            roles: cursor.roles().map(Roles::from),
            code: cursor.code(language),
            stack: cursor.stack(),
            tree: cursor.tree(levels),
            output: cursor.output().map(String::from),
            has_program: cursor.has_program(),
            counter: cursor.lesson().map(|lesson| Counter {
                digits: lesson.counter(made),
                remark: counter_remark(cursor.last_move(), names),
            }),
            graph: (wants_graph && moves.puzzle().disks() > 0).then(graph).flatten(),
        }
    }
}
