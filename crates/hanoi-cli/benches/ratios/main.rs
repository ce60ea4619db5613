//! Speed and memory, as ratios to baselines measured in the same run.
//!
//! `cargo bench` runs every section, and `cargo bench -- print` runs one. The slow `all-rows`,
//! `towers` and `record` run only by name.

mod check;
mod grade;
mod mark;
mod measure;
mod print;
mod search;
mod towers;

const SECTIONS: [(&str, fn()); 5] = [
    ("print", print::run),
    ("search", search::run),
    ("check", check::run),
    ("grade", grade::run),
    ("mark", mark::run),
];

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    // Baselines run as child processes, like the command that they are compared with.
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["recursion", disks] => print::recursion(disks.parse().unwrap(), 'A', 'B', 'C'),
        ["write", bytes] => print::write_ready_bytes(bytes.parse().unwrap()),
        ["flood"] => search::plain_breadth_first(),
        ["all-rows"] => search::all_rows(),
        ["towers"] => towers::run(),
        ["record"] => towers::record(),
        [] => SECTIONS.iter().for_each(|(_, run)| run()),
        names => {
            for name in names {
                match SECTIONS.iter().find(|(known, _)| known == name) {
                    Some((_, run)) => run(),
                    None => panic!(
                        "no section {name}; choose from {:?}",
                        SECTIONS.map(|(name, _)| name)
                    ),
                }
            }
        }
    }
}
