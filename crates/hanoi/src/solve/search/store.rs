//! The blocks that one end of the search has met.

use std::ops::{Index, Range};

use rustc_hash::FxHashMap;

use super::doors::{FAR, Word};
use super::large::BlockId;
use super::machine::{Lines, prefetch};

/// The low bits of a block's id that pick its slot on a *page*. Most moves stay on a page, and need no hash.
const PAGE_BITS: u32 = 4;
/// The least bytes in a *shelf*, which is one allocation of rows. On huge pages a shelf is larger.
const SHELF_BYTES: usize = 32 << 10;
const ABSENT: u32 = u32::MAX;

pub(super) struct Block {
    pub id: BlockId,
    /// A position that is `g` moves from the root has the key `2g + offset`.
    pub offset: i32,
    /// The key of its first visit. The depths in its row count moves from then.
    pub first_key: u32,
    /// Which of the store's rows it has, from that visit on.
    row: u32,
    page: u32,
}

impl Block {
    #[inline(always)]
    pub fn depth_at(&self, key: u32) -> u8 {
        ((key - self.first_key) / 2).min(FAR.into()) as u8
    }

    pub fn moves_at(&self, key: u32) -> i64 {
        (i64::from(key) - i64::from(self.offset)) / 2
    }
}

#[derive(Clone, Copy)]
struct Page([u32; 1 << PAGE_BITS]);

pub(super) struct Store {
    blocks: Vec<Block>,
    /// The rows, in fixed chunks. They are most of the memory, so they are never reallocated.
    shelves: Vec<Lines>,
    /// A shelf has 2 to this power of rows.
    shelf_bits: u32,
    huge: bool,
    rows: u32,
    words: usize,
    pages: Vec<Page>,
    directory: FxHashMap<u64, u32>,
}

impl Store {
    /// A store whose block 0 is `root`, with `words` words in each row.
    pub fn new(root: BlockId, words: usize, huge: bool) -> Self {
        let bytes = if huge { Lines::LEAST_HUGE } else { SHELF_BYTES };
        let mut store = Self {
            blocks: Vec::new(),
            shelves: Vec::new(),
            shelf_bits: bytes.div_ceil(words * size_of::<Word>()).next_power_of_two().ilog2(),
            huge,
            rows: 0,
            words,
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

    /// The least depth that is known for each of a block's doors; empty before its first visit.
    #[inline(always)]
    pub fn row(&self, block: u32) -> &[Word] {
        let (shelf, words) = self.shelved(self[block].row);
        self.shelves.get(shelf).map_or(&[], |shelf| &shelf.get()[words])
    }

    /// A block and its row, for a visit at `key`.
    #[inline(always)]
    pub fn open(&mut self, index: u32, key: u32) -> (&Block, &mut [Word]) {
        let is_first = self[index].row == ABSENT;
        if is_first {
            let block = &mut self.blocks[index as usize];
            (block.row, block.first_key, self.rows) = (self.rows, key, self.rows + 1);
        }
        let (shelf, words) = self.shelved(self[index].row);
        if shelf == self.shelves.len() {
            self.shelves.push(Lines::new(self.words << self.shelf_bits, self.huge));
        }
        let row = &mut self.shelves[shelf].get_mut()[words];
        if is_first {
            row.fill([FAR; 64]);
        }
        (&self.blocks[index as usize], row)
    }

    /// A row's shelf, and its words there.
    #[inline(always)]
    fn shelved(&self, row: u32) -> (usize, Range<usize>) {
        let first = (row as usize & ((1 << self.shelf_bits) - 1)) * self.words;
        (row as usize >> self.shelf_bits, first..first + self.words)
    }

    /// The page for block `id`, which is one move from the block at index `near`. Creates it if need be.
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
            + self.rows as usize * self.words * size_of::<Word>()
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
        grow(&mut self.blocks).push(Block { id, offset, first_key: 0, row: ABSENT, page });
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

impl Index<u32> for Store {
    type Output = Block;

    #[inline(always)]
    fn index(&self, index: u32) -> &Block {
        &self.blocks[index as usize]
    }
}
