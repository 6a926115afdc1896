//! Finds the nth line feed of a text.

use std::sync::OnceLock;

const BLOCK_BYTES: usize = 1 << u16::BITS;

/// Counting line feeds is ten times quicker than listing them, and a read or an edit needs only a few. So they are
/// counted by block at once, and listed when a block is first asked for.
pub(crate) struct LineFeeds {
    blocks: Vec<Block>,
    count: u32,
}

struct Block {
    /// How many line feeds come before this block.
    before: u32,
    offsets: OnceLock<Vec<u16>>,
}

/// Every method takes the bytes that were given to [`new`](Self::new).
impl LineFeeds {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let (mut blocks, mut count) = (Vec::new(), 0);
        for block in bytes.chunks(BLOCK_BYTES) {
            blocks.push(Block { before: count, offsets: OnceLock::new() });
            count += memchr::memchr_iter(b'\n', block).count() as u32;
        }
        Self { blocks, count }
    }

    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    /// The offset of line feed `index`, counted from 0. There has to be one.
    pub(crate) fn offset(&self, bytes: &[u8], index: u32) -> usize {
        let block = self.blocks.partition_point(|block| block.before <= index) - 1;
        block * BLOCK_BYTES + usize::from(self.listed(bytes, block)[(index - self.blocks[block].before) as usize])
    }

    /// How many line feeds come before the byte at `offset`. There has to be one.
    pub(crate) fn count_before(&self, bytes: &[u8], offset: usize) -> u32 {
        let (block, within) = (offset / BLOCK_BYTES, offset % BLOCK_BYTES);
        self.blocks[block].before + self.listed(bytes, block).partition_point(|&at| usize::from(at) < within) as u32
    }

    fn listed(&self, bytes: &[u8], block: usize) -> &[u16] {
        self.blocks[block].offsets.get_or_init(|| {
            let content = bytes.chunks(BLOCK_BYTES).nth(block).unwrap_or_default();
            memchr::memchr_iter(b'\n', content).map(|at| at as u16).collect()
        })
    }
}
