//! Small pieces of English that messages share.

/// Someone's text, cut short and without the control characters that a terminal would obey.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let printable = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let mut shown: String = text.chars().take(most).map(printable).collect();
    if text.chars().nth(most).is_some() {
        shown.push_str("...");
    }
    shown
}

/// An [`excerpt`] in quotation marks.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 60))
}

/// One of our sentences, to go on from a comma or a colon.
pub(crate) fn lower(sentence: &str) -> String {
    sentence[..1].to_lowercase() + &sentence[1..]
}
