//! The blocks that one end of the search has met.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::blocks::BlockId;
use super::machine::prefetch;

/// Blocks that differ only in these low bits share a page, so most moves need no hashing.
const PAGE_BITS: u32 = 4;
const ABSENT: u32 = u32::MAX;
/// Blocks with no position settled share one set, and so do those with every position settled. In a
/// large search those are a third of the blocks.
const EMPTY: u32 = 0;
const FULL: u32 = 1;

pub(super) struct Block {
    /// Where in the store's `sets` its settled positions are.
    seen: u32,
    pub id: BlockId,
    /// A position at depth `g` has the key `2g + offset`.
    pub offset: i32,
    /// The key of the first position that was settled.
    pub first_key: u32,
    page: u32,
}

impl Block {
    pub fn is_full(&self) -> bool {
        self.seen == FULL
    }
}

#[derive(Clone, Copy)]
struct Page([u32; 1 << PAGE_BITS]);

pub(super) struct Store<B> {
    blocks: Vec<Block>,
    sets: Vec<B>,
    /// The places of sets that became full.
    spare_sets: Vec<u32>,
    pages: Vec<Page>,
    directory: FxHashMap<u64, u32>,
}

impl<B: Bits> Store<B> {
    /// A store whose block 0 is `root`. A block can hold the positions in `full`.
    pub fn new(root: BlockId, full: B) -> Self {
        let mut store = Self {
            blocks: Vec::new(),
            sets: vec![B::EMPTY, full],
            spare_sets: Vec::new(),
            pages: Vec::new(),
            directory: FxHashMap::default(),
        };
        let page = store.page_of(root);
        store.add(root, page, 0);
        store
    }

    pub fn len(&self) -> u32 {
        self.blocks.len() as u32
    }

    pub fn find(&self, id: BlockId) -> Option<u32> {
        self.on_page(*self.directory.get(&(id >> PAGE_BITS))?, id)
    }

    /// A block's positions whose distance is settled.
    #[inline(always)]
    pub fn seen(&self, block: u32) -> &B {
        &self.sets[self[block].seen as usize]
    }

    /// Adds to them.
    #[inline(always)]
    pub fn see(&mut self, block: u32, set: B) {
        let (all, place) = (self.seen(block).or(set), &mut self.blocks[block as usize].seen);
        if self.sets[FULL as usize].without(all).is_empty() {
            self.spare_sets.extend((*place != EMPTY).then_some(*place));
            *place = FULL;
            return;
        }
        if *place == EMPTY {
            *place = self.spare_sets.pop().unwrap_or_else(|| {
                grow(&mut self.sets).push(B::EMPTY);
                self.sets.len() as u32 - 1
            });
        }
        self.sets[*place as usize] = all;
    }

    /// The page for a block that is next to block `near`.
    #[inline(always)]
    pub fn page_near(&mut self, near: u32, id: BlockId) -> u32 {
        let near = &self[near];
        let page = if (near.id ^ id) >> PAGE_BITS == 0 { near.page } else { self.page_of(id) };
        prefetch(&self.pages[page as usize].0[place(id)]);
        page
    }

    /// The index of a block on its page, if it is there.
    #[inline(always)]
    pub fn on_page(&self, page: u32, id: BlockId) -> Option<u32> {
        Some(self.pages[page as usize].0[place(id)]).filter(|&index| index != ABSENT)
    }

    /// The memory that is in use, with what the directory needs while it next grows.
    pub fn bytes(&self) -> usize {
        let directory = self.directory.capacity() * (size_of::<(u64, u32)>() + 4);
        let growth = if self.directory.len() > self.directory.capacity() / 8 * 7 { 3 } else { 1 };
        self.blocks.capacity() * size_of::<Block>()
            + self.sets.capacity() * size_of::<B>()
            + self.spare_sets.capacity() * size_of::<u32>()
            + self.pages.capacity() * size_of::<Page>()
            + growth * directory
    }

    #[inline(always)]
    fn page_of(&mut self, id: BlockId) -> u32 {
        if let Some(&page) = self.directory.get(&(id >> PAGE_BITS)) {
            return page;
        }
        let page = self.pages.len() as u32;
        grow(&mut self.pages).push(Page([ABSENT; 1 << PAGE_BITS]));
        self.directory.insert(id >> PAGE_BITS, page);
        page
    }

    pub fn add(&mut self, id: BlockId, page: u32, offset: i32) -> u32 {
        let index = self.len();
        self.pages[page as usize].0[place(id)] = index;
        grow(&mut self.blocks).push(Block { seen: EMPTY, id, offset, first_key: u32::MAX, page });
        index
    }
}

/// Makes room for one more item. A long list grows only a little, since doubling would waste budget.
#[inline(always)]
pub(super) fn grow<T>(list: &mut Vec<T>) -> &mut Vec<T> {
    if list.len() == list.capacity() && size_of_val(&list[..]) > 1 << 20 {
        list.reserve_exact((list.len() / 16).max((1 << 20) / size_of::<T>()));
    }
    list
}

fn place(id: BlockId) -> usize {
    id as usize % (1 << PAGE_BITS)
}

impl<B> Index<u32> for Store<B> {
    type Output = Block;

    #[inline(always)]
    fn index(&self, index: u32) -> &Block {
        &self.blocks[index as usize]
    }
}

impl<B> IndexMut<u32> for Store<B> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut Block {
        &mut self.blocks[index as usize]
    }
}
