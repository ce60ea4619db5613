//! Picture files, decoded again.

use std::fs;

use resvg::tiny_skia::Pixmap;

use crate::support::{command, feed};

fn drawn(arguments: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let run = feed(command(&format!("draw {arguments} -o {name}")).current_dir(&folder), "");
    assert_eq!((run.status, fs::read_dir(&folder).unwrap().count()), (0, 1), "{}", run.stderr);
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_png_has_its_text() {
    let [letters, names] = ["", "--names x,y,z"]
        .map(|names| Pixmap::decode_png(&drawn(&format!("2 {names}"), "board.png")).unwrap());
    assert_eq!((letters.width(), letters.height()), (names.width(), names.height()));
    assert!(letters != names);
}

#[test]
fn a_gif_ends_with_the_disk_on_the_last_peg() {
    let bytes = drawn("1", "moves.GIF");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    let (width, mut columns) = (usize::from(decoder.width()), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let yellow = frame.buffer.chunks(4).position(|pixel| pixel[0] > 240 && pixel[2] < 130);
        columns.extend(
            yellow.map(|at| 3 * (usize::from(frame.left) + at % usize::from(frame.width)) / width),
        );
    }
    assert!(columns.len() > 5 && columns.is_sorted());
    assert_eq!((columns[0], columns[columns.len() - 1]), (0, 2));
}

#[test]
fn a_letter_that_the_font_lacks_is_refused_and_never_drawn_as_a_box() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |names: &str, file: &str| {
        feed(command(&format!("draw 1 --names {names} -o {file}")).current_dir(&folder), "")
    };
    for run in ["a.png", "a.gif"].map(|file| draw("左,中,右", file)) {
        assert!(
            run.status == 2 && run.stderr.contains("no '左'; draw to an .svg"),
            "{}",
            run.stderr
        );
    }
    assert_eq!([draw("左,中,右", "a.svg").status, draw("é,ж,λ", "a.png").status], [0, 0]);
}

#[test]
fn a_refused_picture_leaves_the_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.gif"), "old").unwrap();
    assert_eq!(feed(command("draw 20 -o old.gif").current_dir(&folder), "").status, 2);
    assert_eq!(fs::read(folder.path().join("old.gif")).unwrap(), b"old");
}
