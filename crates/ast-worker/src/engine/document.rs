//! Presents a flat [`Tree`] to ast-grep's matcher.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use ast_grep_core::source::{Edit, SgNode};
use ast_grep_core::tree_sitter::LanguageExt;
use ast_grep_core::{AstGrep, Doc, Position};
use ast_grep_language::SupportLang;

use super::tree::{ERROR_KIND, Entry, Flag, Tree};

pub(super) type Node<'a> = ast_grep_core::Node<'a, Document>;

#[derive(Clone)]
pub(super) struct Document {
    text: Arc<String>,
    tree: Arc<Tree>,
}

impl Document {
    pub(super) fn open(text: Arc<String>, tree: Arc<Tree>) -> AstGrep<Self> {
        AstGrep::doc(Self { text, tree })
    }
}

impl Doc for Document {
    type Source = String;
    type Lang = SupportLang;
    type Node<'a> = Handle<'a>;

    fn get_lang(&self) -> &SupportLang {
        &self.tree.grammar
    }

    fn get_source(&self) -> &String {
        &self.text
    }

    fn do_edit(&mut self, _: &Edit<String>) -> Result<(), String> {
        Err("a searched document is read-only".to_owned())
    }

    fn root_node(&self) -> Handle<'_> {
        Handle { document: self, index: 0 }
    }

    fn get_node_text<'a>(&'a self, node: &Handle<'a>) -> Cow<'a, str> {
        Cow::Borrowed(self.text.get(node.range()).unwrap_or_default())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Handle<'a> {
    document: &'a Document,
    index: u32,
}

impl<'a> Handle<'a> {
    fn entry(self) -> &'a Entry {
        &self.document.tree.nodes[self.index as usize]
    }

    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    fn position(self, offset: usize) -> Position {
        let before = &self.document.text.as_bytes()[..offset];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        Position::new(memchr::memchr_iter(b'\n', before).count(), offset - line_start, offset)
    }
}

impl<'a> SgNode<'a> for Handle<'a> {
    fn parent(&self) -> Option<Self> {
        (0..self.index).rev().map(|index| self.at(index)).find(|node| node.entry().after > self.index)
    }

    fn children(&self) -> impl ExactSizeIterator<Item = Self> {
        let mut next = self.at(self.index + 1);
        (0..self.entry().children).map(move |_| {
            let child = next;
            next = child.at(child.entry().after);
            child
        })
    }

    fn dfs(&self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().after).map(|index| self.at(index))
    }

    fn kind(&self) -> Cow<'_, str> {
        let grammar = self.document.tree.grammar.get_ts_language();
        Cow::Owned(grammar.node_kind_for_id(self.kind_id()).unwrap_or_default().to_owned())
    }

    fn kind_id(&self) -> u16 {
        self.entry().kind
    }

    fn node_id(&self) -> usize {
        self.index as usize
    }

    fn range(&self) -> Range<usize> {
        self.entry().range()
    }

    fn start_pos(&self) -> Position {
        self.position(self.range().start)
    }

    fn end_pos(&self) -> Position {
        self.position(self.range().end)
    }

    fn is_named(&self) -> bool {
        self.entry().is(Flag::Named)
    }

    fn is_named_leaf(&self) -> bool {
        !self.entry().is(Flag::HasNamedChild)
    }

    fn is_leaf(&self) -> bool {
        self.entry().children == 0
    }

    fn is_missing(&self) -> bool {
        self.entry().is(Flag::Missing)
    }

    fn is_error(&self) -> bool {
        self.kind_id() == ERROR_KIND
    }

    fn is_extra(&self) -> bool {
        self.entry().is(Flag::Extra)
    }

    // Only ast-grep's relational rules ask for fields. Patterns never do, so the tree has none.
    fn field(&self, _: &str) -> Option<Self> {
        None
    }

    fn field_children(&self, _: Option<u16>) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    fn child_by_field_id(&self, _: u16) -> Option<Self> {
        None
    }
}
