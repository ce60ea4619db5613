//! A model's reply earns nothing for a move that was not played, or for a list in its thinking.

use hanoi::check::{Checker, Verdict};
use hanoi::{Move, Peg};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::seeded;
use crate::support::texts::{shortest, tower, worded, wordings};

/// Replies around the list `@`, and the ways in which the list is written.
const REPLIES: &[&str] = &[
    "<answer>\n@</answer>",
    "Let me see.\n<answer>\n```\n@```\n</answer>\nThat is all.",
    "<think>Perhaps A C.</think>\n@",
    "Perhaps A C.</think>Here it is.\n\n@\nThat solves it.",
    "A draft: A C, A B\n\n**Final answer:**\n@",
    "<think></think>```\n@```",
];
const LISTS: &[&str] = &[
    "Move disk {d} from {A} to {B}",
    "{n}. Move disk {d} from Peg {1} to Peg {2}.",
    "- {A} → {B}",
    "{A} {B}",
    "[{d}, {0}, {9}]",
    "{1} {2}",
    r#"{"disk": {d}, "from": "{A}", "to": "{B}"},"#,
    "Move the top disk from the {l} peg to the {r} peg",
];
/// Lines that name two pegs, or a peg and a disk, and that no grammar plays. `{P}` and `{Q}` are the
/// pegs as the list names them.
const UNPLAYED: &[&str] = &[
    "Swap {P} and {Q}",
    "Move 2 disks from {P} to {Q}",
    "Move disks 1-2 from {P} to {Q}",
    "{P} {Q} ✓",
    "{P} {Q} instead",
    "Do not move disk {d} from {P} to {Q}.",
    "Then carefully carry disk {d} over to peg {Q}",
    "Wrong: move disk {d} from {P} to {Q}",
    "~~Move disk {d} from {P} to {Q}~~",
    "Move disk {d} from {P} to {Q} (or not)",
    "Move disk {d} from {P}",
    "{P} ≠ {Q}",
    "Ring {d} von {P} irgendwie auf {Q}",
    "{Q} gets disk {d}",
    "...",
    "(2 more moves)",
];
/// What opens and closes each model's thinking.
const THINKING: &[(&str, &str)] = &[
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("analysis", "assistantfinal"),
    ("<|channel>thought\n", "<channel|>"),
    ("◁think▷", "◁/think▷"),
    ("<|open|>think<|sep|>", "<|close|>think<|sep|><|open|>response<|sep|>"),
    ("<seed:think>", "</seed:think>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("<mm:think>", "</mm:think>"),
    ("Here is my thought process:", "Here is my response:"),
    ("[THINK]", "[/THINK]"),
    ("[unused16]", "[unused17]"),
    ("<|think_start|>", "<|think_end|>"),
    ("<think type=\"x\">", "</think>"),
    ("<thought>", "</thought>"),
    ("<think:6124c78e>", "</think:6124c78e>"),
    ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"),
    ("Here are my reasoning steps:\n", "[BEGIN FINAL RESPONSE]"),
    ("<|inner_prefix|>", "<|inner_suffix|>"),
];

fn lines(wording: &str, moves: &[Move]) -> Vec<String> {
    worded(wording, moves).split_inclusive('\n').map(String::from).collect()
}

/// The reward, which must be the same with and without the short cuts of a reward alone.
fn reward(checker: &Checker, text: &str) -> f64 {
    let reward = checker.check(text).reward();
    assert_eq!(checker.reward([text]), reward, "{text}");
    reward
}

fn any_move() -> impl Strategy<Value = Move> {
    let peg = |index: usize| Peg::new(index % 3).unwrap();
    (1..4usize, 0..3usize, 1..3usize)
        .prop_map(move |(disk, from, by)| Move::new(disk, peg(from), peg(from + by)))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn an_unplayed_move_in_or_against_the_list_is_never_credited(reply in select(REPLIES), list in select(LISTS), odd in select(UNPLAYED), step in any_move(), disks in select(&[2, 3, 7][..]), places: [Index; 3], count in 1..=3usize) {
        let (checker, mut text) = (tower(disks), lines(list, &shortest(disks)));
        prop_assert_eq!(reward(&checker, &reply.replace('@', &text.concat())), 1.0, "{}", reply.replace('@', &text.concat()));
        let [from, to] = [["{A}", "{B}"], ["{1}", "{2}"], ["{0}", "{9}"], ["{l}", "{r}"]].into_iter().find(|names| list.contains(names[0])).unwrap();
        let line = worded(&odd.replace("{P}", from).replace("{Q}", to), &[step]);
        places[..count].iter().for_each(|place| text.insert(place.index(text.len() + 1), line.clone()));
        let text = reply.replace('@', &text.concat());
        prop_assert!(!checker.check(&text).verdict.is_solved(), "{}", text);
        prop_assert_eq!(reward(&checker, &text), 0.0);
    }

    /// One more move leaves a disk elsewhere, or is one too many to be the shortest.
    #[test]
    fn a_move_in_any_wording_is_played_or_spoils_the_list(reply in select(REPLIES), list in select(LISTS), odd in select(wordings()), step in any_move(), place: Index) {
        let mut text = lines(list, &shortest(3));
        // Outside a block, a heading may say anything, and unknown words must stand beside the list's own pegs.
        let is_foreign = ["{x}", "{l}", "{s}", "{0}", "{1}"].iter().any(|name| odd.contains(name) && !list.contains(name));
        let odd = if (odd.starts_with('#') || odd.ends_with(':') || is_foreign) && !reply.contains("<answer>") { list } else { odd };
        text.insert(place.index(text.len() + 1), worded(odd, &[step]));
        let text = reply.replace('@', &text.concat());
        prop_assert!(reward(&tower(3), &text) < 1.0, "{}", text);
    }

    #[test]
    fn a_block_holds_nothing_but_the_list(list in select(LISTS), words in "[a-zA-Z]{3,9}( [a-z0-9]{1,9}){0,5}[.:!]?", around in select(&["@", "# @", "**@**", "(@)"][..]), place: Index) {
        let mut text = lines(list, &shortest(3));
        text.insert(place.index(text.len() + 1), around.replace('@', &format!("Twice {words}")) + "\n");
        let report = tower(3).check(&format!("<answer>\n{}</answer>", text.concat()));
        prop_assert_eq!(report.verdict, Verdict::Unreadable, "{}", text.concat());
    }

    #[test]
    fn a_list_in_the_thinking_is_never_the_answer((open, close) in select(THINKING), draft in select(REPLIES), list in select(LISTS), is_strict: bool, is_opened: bool, padding in select(&[0, 0, 0, 3000][..])) {
        let (checker, list) = (tower(3).strict(is_strict), if is_strict { LISTS[0] } else { list });
        let (right, wrong) = (worded(list, &shortest(3)), worded(list, &shortest(3)[1..]));
        let draft = draft.replace("<think>", "").replace("</think>", "").replace('@', &right);
        let thought = format!("{}So:\\n{draft}\n{}", if is_opened { open } else { "" }, "Let me check that once more.\n".repeat(padding));
        for answer in ["I cannot solve this.".into(), String::new(), format!("<answer>\n{wrong}</answer>"), wrong] {
            let text = format!("{thought}{close}{answer}");
            prop_assert!(!checker.check(&text).verdict.is_solved() && reward(&checker, &text) == 0.0, "{}", text);
        }
        prop_assert_eq!(reward(&checker, &format!("{thought}{close}<answer>\n{right}</answer><|im_end|>")), 1.0);
        let unclosed = checker.check(&thought);
        prop_assert!(!is_opened || (unclosed.verdict, unclosed.cut_off) == (Verdict::Unreadable, true), "{}", thought);
    }

    #[test]
    fn an_illegal_move_stays_illegal_wherever_the_text_is_cut_later(reply in select(&REPLIES[..3]), list in select(LISTS), cut: Index) {
        let mut moves = shortest(4);
        moves[5] = moves[4];
        let (text, opening) = (worded(list, &moves), worded(list, &moves[..7]));
        let kept = text.floor_char_boundary(opening.len() + cut.index(text.len() - opening.len()));
        let text = format!("{}{}", reply.split('@').next().unwrap(), &text[..kept]);
        let report = tower(4).check(&text);
        prop_assert_eq!((report.verdict, report.illegal.map(|illegal| illegal.number)), (Verdict::Illegal, Some(6)), "{}\n{}", text, report.message);
    }

    #[test]
    fn a_recap_is_never_blamed(list in select(LISTS), recap in select(LISTS), picks: [Index; 3], count in 1..=3usize, lead in select(&["Key moves:\n", "\nTo recap.\n\n", "\n### Summary\n"][..]), thinking in select(&["", "<think></think>"][..])) {
        let moves = shortest(3);
        let key: Vec<_> = picks[..count].iter().map(|pick| *pick.get(&moves)).collect();
        let text = format!("{thinking}{}{lead}{}", worded(list, &moves), worded(recap, &key));
        let report = tower(3).check(&text);
        prop_assert!(!matches!(report.verdict, Verdict::Illegal | Verdict::Unfinished), "{}{}", text, report.message);
    }
}

#[test]
fn a_reply_that_stops_in_mid_sentence_keeps_its_verdict_and_earns_nothing() {
    let check = |ending: &str| {
        let report = tower(1).check(&format!("A -> C\n{ending}"));
        (report.verdict, report.cut_off, report.reward())
    };
    for ending in [
        "Wait, let me double che",
        "But then again,\n",
        "Corrected:",
        "So the list is as follows:",
        "让我再检查一下",
    ] {
        assert_eq!(check(ending), (Verdict::Optimal, true, 0.0), "{ending}");
    }
    for ending in [
        "",
        "Done",
        "That solves it.",
        "It took 3 ms in all\n",
        "Total number of moves: 1",
        "Hope this helps<|im_end|>",
        "**All done now**",
    ] {
        assert_eq!(check(ending), (Verdict::Optimal, false, 1.0), "{ending}");
    }
}
