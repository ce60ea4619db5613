//! Pictures, parsed back.

use hanoi::notation::Names;
use hanoi::picture::{self, Scene};
use hanoi::{Peg, Puzzle, Solution};
use roxmltree::{Document, Node};

fn tower(disks: usize) -> Solution {
    Puzzle::tower(disks).unwrap().solve().unwrap()
}

fn of_class<'a>(root: Node<'a, 'a>, class: &'a str) -> Vec<Node<'a, 'a>> {
    root.descendants()
        .filter(|node| {
            node.attribute("class").is_some_and(|all| all.split(' ').next() == Some(class))
        })
        .collect()
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.')
        .filter_map(|number| number.parse().ok())
        .collect()
}

/// The word for a board on three pegs, from the places of its disks.
fn word(board: Node) -> String {
    let peg = |disk: &Node| {
        Peg::new(numbers(disk.attribute("transform").unwrap())[0] as usize / 320).unwrap().letter()
    };
    of_class(board, "disk").iter().map(peg).collect()
}

#[test]
fn boards_show_their_positions() {
    let solution = tower(3);
    let sheet = Scene::new(&solution).steps().unwrap();
    let sheet = Document::parse(&sheet).unwrap();
    let expected = ["AAA", "AAC", "ABC", "ABB", "CBB", "CBA", "CCA", "CCC"];
    assert_eq!(of_class(sheet.root(), "step").into_iter().map(word).collect::<Vec<_>>(), expected);
    assert_eq!(
        word(Document::parse(&Scene::new(&solution).after(5u8).board().unwrap()).unwrap().root()),
        "CBA"
    );
    let last = Scene::new(&solution).after(1u8).limit(2).frames().unwrap().last().unwrap();
    assert_eq!(word(Document::parse(&last.svg).unwrap().root()), "ABB");
}

fn texts(root: Node, class: &str) -> Vec<String> {
    let all = root.descendants().filter(|node| node.attribute("class") == Some(class));
    all.map(|node| node.text().unwrap_or_default().into()).collect()
}

#[test]
fn the_big_steps_move_blocks_along_their_arrows() {
    let sheet = Scene::new(&tower(4)).big_steps(1).unwrap();
    let sheet = Document::parse(&sheet).unwrap();
    assert_eq!(
        of_class(sheet.root(), "step").into_iter().map(word).collect::<Vec<_>>(),
        ["AAAA", "ABBB", "CBBB", "CCCC"]
    );
    let ends = |arrow: Node| {
        let shaft = numbers(arrow.attribute("d").unwrap().split('M').nth(1).unwrap());
        [shaft[0], shaft[shaft.len() - 2]].map(|x| x as usize / 320)
    };
    assert_eq!(
        of_class(sheet.root(), "arrow").into_iter().map(ends).collect::<Vec<_>>(),
        [[0, 1], [0, 2], [1, 2]]
    );
    let unfolded = Scene::new(&tower(4)).big_steps(99).unwrap();
    assert_eq!(unfolded, Scene::new(&tower(4)).steps().unwrap());
}

#[test]
fn the_tree_names_each_spare_and_the_worksheet_only_the_first() {
    let solution = tower(3);
    let [full, blank] =
        [Scene::tree, Scene::blank_tree].map(|draw| draw(&Scene::new(&solution)).unwrap());
    let [full, blank] = [&full, &blank].map(|svg| Document::parse(svg).unwrap());
    assert_eq!(
        texts(full.root(), "spare"),
        ["B", "C", "B", "A", "A", "C", "B"].map(|peg| format!("spare {peg}"))
    );
    for class in ["size", "pegs", "spare"] {
        let (answers, blanks) = (texts(full.root(), class), texts(blank.root(), class));
        assert_eq!((&blanks[0], blanks.len()), (&answers[0], 7));
        assert!(blanks[1..].iter().all(|text| !text.contains(['A', 'B', 'C', '1', '2'])));
    }
}

#[test]
fn an_exercise_shows_both_ends_and_no_count() {
    let puzzle = Puzzle::builder().start("ABC").goal("CCA").rules("AB,BC,CA,BA").build().unwrap();
    let svg = picture::exercise(&puzzle, &Names::default()).unwrap();
    let svg = Document::parse(&svg).unwrap();
    assert_eq!(
        of_class(svg.root(), "end").into_iter().map(word).collect::<Vec<_>>(),
        ["ABC", "CCA"]
    );
    let captions = texts(svg.root(), "caption").concat();
    assert!(
        captions.contains("A → B, B → A, B → C, C → A") && numbers(&captions).is_empty(),
        "{captions}"
    );
}

#[test]
fn an_animation_carries_every_disk_to_the_last_peg() {
    let svg = Scene::new(&tower(4)).animation().unwrap();
    let svg = Document::parse(&svg).unwrap();
    let motions: Vec<_> =
        svg.descendants().filter(|node| node.has_tag_name("animateTransform")).collect();
    for (motion, moves) in motions.iter().zip([1, 2, 4, 8]) {
        let [times, places] =
            ["keyTimes", "values"].map(|name| numbers(motion.attribute(name).unwrap()));
        assert!(
            times.is_sorted() && times.len() == 4 * moves + 2 && places.len() == 2 * times.len()
        );
        assert!(places[places.len() - 2] > 640.0);
    }
    assert_eq!(motions.len(), 4);
}

#[test]
fn the_tree_reads_as_the_moves_from_left_to_right() {
    let svg = Scene::new(&tower(4)).tree().unwrap();
    let svg = Document::parse(&svg).unwrap();
    let mut labels = of_class(svg.root(), "order");
    labels.sort_by_key(|label| numbers(label.attribute("x").unwrap())[0] as u32);
    assert!(labels.iter().map(|label| label.text().unwrap().parse::<u32>().unwrap()).eq(1..=15));
}

#[test]
fn every_move_in_the_graph_has_the_same_length() {
    let svg = Scene::new(&tower(4)).graph().unwrap();
    let svg = Document::parse(&svg).unwrap();
    let edges = numbers(of_class(svg.root(), "edges")[0].attribute("d").unwrap());
    assert_eq!(edges.len(), 4 * (3 * 81 - 3));
    assert!(
        edges
            .chunks(4)
            .all(|edge| ((edge[0] - edge[2]).hypot(edge[1] - edge[3]) - 52.0).abs() < 0.2)
    );
}

#[test]
fn one_way_moves_in_the_graph_have_arrowheads() {
    let heads = |rules: &str, disks: usize| {
        let puzzle = hanoi::Puzzle::builder().disks(disks).rules(rules).build().unwrap();
        let svg = Scene::new(&puzzle.solve().unwrap()).graph().unwrap();
        let svg = Document::parse(&svg).unwrap();
        let paths = of_class(svg.root(), "arrowheads");
        paths.iter().flat_map(|path| numbers(path.attribute("d").unwrap())).collect::<Vec<_>>()
    };
    let counts = ["cyclic", "AB,BA,BC,CA", "adjacent"].map(|rules| heads(rules, 2).len() / 6);
    assert_eq!(counts, [12, 8, 0]);
    // A is at the left, B at the top and C at the right, so only the way from C to A points left.
    let points_left = |head: &[f64]| head[2] < (head[0] + head[4]) / 2.0;
    assert!(heads("cyclic", 1).chunks(6).map(points_left).eq([false, false, true]));
}

#[test]
fn names_stay_text() {
    for disks in [0, 2] {
        let solution = tower(disks);
        let names = Names::parse("<script>,a&b,\"]]>", 3).unwrap();
        let scene = Scene::new(&solution).names(names.clone());
        let exercise = picture::exercise(solution.puzzle(), &names);
        for svg in [
            scene.board(),
            scene.animation(),
            scene.steps(),
            scene.big_steps(1),
            scene.tree(),
            scene.blank_tree(),
            exercise,
        ] {
            let svg = svg.unwrap();
            assert!(
                Document::parse(&svg)
                    .unwrap()
                    .descendants()
                    .any(|node| node.text().is_some_and(|text| text.contains("<script>")))
            );
        }
    }
}
