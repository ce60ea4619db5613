use serde::Serialize;
use tsify::Tsify;

/// What a link may say of a chapter. Its words are in `page/learn/chapters.js`.
#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Chapter {
    /// Its name in links, which never changes. Nor does its number.
    pub name: &'static str,
    /// The number of disks that it opens with, and the fewest and the most that it allows.
    pub disks: usize,
    pub least: usize,
    pub most: usize,
}

pub static CHAPTERS: [Chapter; 6] = [
    Chapter { name: "puzzle", disks: 1, least: 1, most: 3 },
    Chapter { name: "idea", disks: 4, least: 2, most: 4 },
    Chapter { name: "code", disks: 3, least: 1, most: 6 },
    Chapter { name: "turn", disks: 3, least: 1, most: 4 },
    Chapter { name: "cost", disks: 64, least: 1, most: 64 },
    Chapter { name: "binary", disks: 3, least: 1, most: 5 },
];
