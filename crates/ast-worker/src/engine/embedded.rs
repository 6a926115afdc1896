//! The scripts and styles inside an HTML page.

use std::ops::Range;

use ast_grep_core::Language as _;

use super::document::Node;
use crate::Language;

/// Where `page` holds code in `language`.
pub(super) fn regions(page: &Node<'_>, language: Language) -> Vec<Range<usize>> {
    let kind = |name| page.lang().kind_to_id(name);
    let defaults = [(kind("script_element"), Language::JavaScript), (kind("style_element"), Language::Css)];
    let code = page.dfs().filter_map(|element| {
        let &(_, default) = defaults.iter().find(|(kind, _)| *kind == element.kind_id())?;
        let used = declared_language(&element).map_or(Some(default), |name| name.parse().ok())?;
        element.children().find(|child| used == language && child.kind() == "raw_text")
    });
    code.map(|text| text.range()).collect()
}

fn declared_language(element: &Node<'_>) -> Option<String> {
    let is_lang =
        |node: &Node<'_>| node.kind() == "attribute" && node.child(0).is_some_and(|name| name.text() == "lang");
    let attribute = element.dfs().find(is_lang)?;
    attribute.dfs().find(|node| node.kind() == "attribute_value").map(|value| value.text().into_owned())
}
