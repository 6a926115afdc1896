//! The texts that a worker already has. Sending a tree again would take longer than searching it.

use std::collections::HashMap;

use sightline_ast_worker::wire::Slot;
use sightline_observation_core::{ContentHash, Text};

/// What a slot costs besides its text.
const SLOT_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct KeptTexts {
    slots: HashMap<ContentHash, usize>,
    bytes: usize,
    max_bytes: usize,
}

impl KeptTexts {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self { max_bytes, ..Self::default() }
    }

    /// Where the worker has `text`, or is to keep it. A full list starts over.
    pub(super) fn slot(&mut self, text: &Text) -> Option<Slot> {
        if let Some(&index) = self.slots.get(&text.hash()) {
            return Some(Slot::Load(index));
        }
        let bytes = Some(text.body().len() + SLOT_BYTES).filter(|&bytes| bytes <= self.max_bytes)?;
        if self.bytes + bytes > self.max_bytes {
            *self = Self::new(self.max_bytes);
        }
        self.bytes += bytes;
        let index = self.slots.len();
        self.slots.insert(text.hash(), index);
        Some(Slot::Store(index))
    }
}
