//! All that the page shows at a cursor.

use hanoi::course::{Cursor, Node, OpenCall, Stride, counter_remark};
use hanoi::lesson::Language;
use hanoi::notation::Names;
use hanoi::picture::Scene;
use serde_json::{Value, json};

use crate::{board, roles};

pub fn of(cursor: &Cursor, language: Language, levels: usize, wants_graph: bool) -> Value {
    let (moves, names, made) = (cursor.moves(), cursor.names(), cursor.made());
    let open = |call: OpenCall| json!({ "disks": call.disks, "pegs": call.pegs.map(|peg| names.of(peg)), "doing": call.doing });
    let graph = || Scene::new(moves).names(names.clone()).after(made.clone()).graph().ok();
    json!({
        "board": board(moves.puzzle(), cursor.position(), names),
        "said": cursor.sentence(),
        "isByLine": cursor.stride() == Stride::Line,
        "place": cursor.place().to_string(),
        "length": cursor.length().to_string(),
        "made": cursor.move_number().to_string(),
        "moves": cursor.last_move_number().to_string(),
        "refused": cursor.refused().map(|(disk, [from, to])| json!({ "disk": disk, "from": from.index(), "to": to.index() })),
        "roles": cursor.roles().map(roles),
        "code": cursor.code(language),
        "stack": cursor.stack().into_iter().map(open).collect::<Vec<_>>(),
        "tree": cursor.tree(levels).map(|root| tree(&root, names)),
        "counter": cursor.lesson().map(|lesson| json!({ "digits": lesson.counter(made), "remark": counter_remark(cursor.last_move(), names) })),
        "graph": (wants_graph && moves.puzzle().disks() > 0).then(graph).flatten(),
    })
}

fn tree(Node { call, progress, inner }: &Node, names: &Names) -> Value {
    json!({
        "disks": call.disks,
        "pegs": ([call.source, call.spare, call.target].map(|peg| names.of(peg))),
        "progress": progress,
        "inner": inner.iter().map(|node| tree(node, names)).collect::<Vec<_>>(),
    })
}
