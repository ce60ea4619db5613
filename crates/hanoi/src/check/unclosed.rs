//! An `<answer>` that is never closed is plain text, so it does not split a list. That shows only
//! later, so after a tag inside a list the text is read both ways.

use super::Report;
use super::lists::Lists;
use crate::notation::read::{Item, Run, Sink, Source, Tag};

/// Each second reading copies a list, so a text full of tags gets only so many.
const MOST_FORKS: usize = 16;

pub(super) struct Unclosed<'a> {
    lists: Lists<'a>,
    /// The reading in which the open tag is plain text.
    without_tag: Option<Box<Lists<'a>>>,
    forks: usize,
}

impl<'a> Unclosed<'a> {
    pub fn new(lists: Lists<'a>) -> Self {
        Self { lists, without_tag: None, forks: 0 }
    }

    pub fn finish(self) -> Report {
        self.without_tag.map_or(self.lists, |lists| *lists).finish()
    }
}

impl Sink for Unclosed<'_> {
    #[inline]
    fn take(&mut self, item: &Item, source: Source) {
        match item {
            Item::Open(Tag::Answer) => {
                if let Some(lists) = self.without_tag.take() {
                    self.lists = *lists;
                }
                if self.lists.is_in_a_list() && self.forks < MOST_FORKS {
                    self.without_tag = Some(Box::new(self.lists.clone()));
                    self.forks += 1;
                }
            }
            Item::Close(Tag::Answer) => self.without_tag = None,
            _ => self.without_tag.iter_mut().for_each(|lists| lists.take(item, source)),
        }
        self.lists.take(item, source);
    }

    fn take_run(&mut self, run: &Run) -> usize {
        if self.without_tag.is_none() { self.lists.take_run(run) } else { 0 }
    }
}
