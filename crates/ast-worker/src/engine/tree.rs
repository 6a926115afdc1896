//! A syntax tree as one array in document order.
//!
//! tree-sitter's own trees are scattered over the heap, have no known size, and allocate for every walk over a node's
//! children. This copy is several times smaller, can be weighed for the cache, and makes a search a linear scan.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::time::Instant;

use ast_grep_core::tree_sitter::LanguageExt;
use ast_grep_language::SupportLang;
use tree_sitter::{ParseOptions, ParseState, Parser};

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new(Parser::new());
}

pub(super) struct Tree {
    pub(super) grammar: SupportLang,
    pub(super) nodes: Box<[Entry]>,
    pub(super) depth: u32,
    pub(super) first_error: Option<usize>,
}

pub(super) struct Entry {
    start: u32,
    end: u32,
    /// The index after this node's last descendant.
    pub(super) after: u32,
    pub(super) children: u32,
    pub(super) kind: u16,
    flags: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Flag {
    Named = 1,
    Extra = 2,
    Missing = 4,
    HasNamedChild = 8,
}

pub(super) const ERROR_KIND: u16 = u16::MAX;

impl Entry {
    pub(super) fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn is(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }
}

impl Tree {
    /// Parses `text`, which must be under 4 GiB. Gives `None` at the deadline.
    pub(super) fn parse(grammar: SupportLang, text: &str, deadline: Instant) -> Option<Self> {
        let mut on_progress = |_: &ParseState| {
            if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let parsed = PARSER.with_borrow_mut(|parser| {
            // This also drops what an abandoned parse left behind.
            parser.set_language(&grammar.get_ts_language()).expect("the grammars are pinned with their runtime");
            let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
            parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut on_progress)))
        })?;
        Some(Self::flatten(grammar, &parsed))
    }

    /// Moves the tree of an excerpt to where that lies in the whole text.
    pub(super) fn shifted(mut self, offset: usize) -> Self {
        for node in &mut self.nodes {
            node.start += offset as u32;
            node.end += offset as u32;
        }
        self.first_error = self.first_error.map(|error| error + offset);
        self
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.nodes)
    }

    fn flatten(grammar: SupportLang, parsed: &tree_sitter::Tree) -> Self {
        let has_error = parsed.root_node().has_error();
        let mut nodes: Vec<Entry> = Vec::with_capacity(parsed.root_node().descendant_count());
        let mut open: Vec<usize> = Vec::new();
        let mut depth = 0;
        let mut cursor = parsed.walk();
        'walk: loop {
            let node = cursor.node();
            let named = node.is_named();
            if let Some(&parent) = open.last() {
                nodes[parent].children += 1;
                nodes[parent].flags |= u8::from(named) * Flag::HasNamedChild as u8;
            }
            nodes.push(Entry {
                start: node.start_byte() as u32,
                end: node.end_byte() as u32,
                after: nodes.len() as u32 + 1,
                children: 0,
                kind: node.kind_id(),
                flags: (u8::from(named) * Flag::Named as u8)
                    | (u8::from(node.is_extra()) * Flag::Extra as u8)
                    | (u8::from(has_error && node.is_missing()) * Flag::Missing as u8),
            });
            if cursor.goto_first_child() {
                open.push(nodes.len() - 1);
                depth = depth.max(open.len() as u32);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = open.pop() else { break 'walk };
                nodes[parent].after = nodes.len() as u32;
                cursor.goto_parent();
            }
        }
        let faulty = |node: &&Entry| node.kind == ERROR_KIND || node.is(Flag::Missing);
        let first_error = has_error.then(|| nodes.iter().find(faulty)).flatten().map(|node| node.range().start);
        Self { grammar, nodes: nodes.into_boxed_slice(), depth, first_error }
    }
}
