//! `grep` and its kin, which label their lines when they search more than one file.

use super::flow::Flow;
use super::options::Arguments;
use super::walk::Walker;
use super::{Fidelity, Headings, Pattern, Role};

const GREP_VALUED: &str = "e f m A B C d D regexp file max-count after-context before-context context include \
    exclude exclude-dir label";
const RIPGREP_VALUED: &str = "e f m A B C d E g j M r t T regexp file max-count after-context before-context \
    context glob iglob type type-not type-add replace max-columns max-depth max-filesize encoding threads color \
    colors sort sortr context-separator";

impl Walker {
    pub(super) fn searcher(&mut self, program: &str, arguments: &[Pattern], input: &Flow) -> Option<Flow> {
        let is_ripgrep = match program {
            "grep" | "egrep" | "fgrep" | "ggrep" | "git grep" => false,
            "rg" => true,
            _ => return None,
        };
        let mut arguments = Arguments::gnu(arguments, if is_ripgrep { RIPGREP_VALUED } else { GREP_VALUED });
        if !arguments.has("files") {
            arguments.take_script("e f regexp file");
        }
        let has = |both: &str, grep: &str, ripgrep: &str| {
            arguments.has(both) || arguments.has(if is_ripgrep { ripgrep } else { grep })
        };
        let reads_input =
            arguments.operands.is_empty() && (input.has_lines() || input.names.is_some() || input.document.is_some());
        let is_recursive = !reads_input
            && (program != "grep" && program != "egrep" && program != "fgrep" || arguments.has("r R recursive"));
        let roots = match &arguments.operands[..] {
            [] if is_recursive => vec![Pattern::exact(".")],
            operands => operands.to_vec(),
        };
        let every_file = || {
            let mut includes = arguments.values("include g glob").filter(|name| !name.contains(['!', '/', '{']));
            let name = includes.next().filter(|_| includes.next().is_none()).unwrap_or("*");
            let below = roots.iter().filter(|_| is_recursive).map(|root| root.below(name));
            roots.iter().cloned().chain(below).collect::<Vec<_>>()
        };

        if has("l c q count quiet files-with-matches files-without-match", "L", "files count-matches json") {
            self.discard(input);
            self.mention_all(&arguments.operands, &Role::Named);
            return Some(Flow::of_names(every_file()));
        }
        let is_numbered = has("n line-number", "", "p pretty vimgrep column") && !has("no-line-number", "", "N");
        let mut flow = if reads_input {
            input.clone()
        } else if has("no-filename", "h", "I") {
            let mut flow = self.open(&every_file(), Flow::default());
            // Each file is numbered by itself.
            flow.is_whole_file = true;
            flow
        } else {
            let has_headings = has("heading", "", "p pretty");
            let is_labelled = roots.len() > 1 || program == "git grep" || has("H with-filename", "", "vimgrep");
            self.labelled_search(&roots, is_labelled, is_recursive, has_headings)
        };
        self.survey.has_bare_labels |= flow.is_labelled && !reads_input && !is_numbered;
        if has("b byte-offset", "", "") {
            self.filter(&mut flow);
            self.number(&mut flow);
        } else if is_numbered {
            // A search's own labels come before its numbers, so those are not stacked.
            let is_labelled = std::mem::replace(&mut flow.is_labelled, reads_input && input.is_labelled);
            self.number(&mut flow);
            flow.is_labelled = is_labelled;
        }
        self.filter(&mut flow);
        if is_ripgrep && arguments.has("r replace") {
            arguments.values("r replace").for_each(|text| self.spell_loosely(text.to_owned()));
            self.alter(&flow, Fidelity::Rewritten);
        } else if has("o only-matching", "", "trim") {
            self.alter(&flow, Fidelity::Cut);
        }
        if has("A B C # context after-context before-context", "", "") {
            self.survey.spelled_lines.push("--".to_owned());
        } else {
            self.survey.joins_excerpts |= !is_numbered && !flow.mentions.is_empty();
        }
        Some(flow)
    }

    /// A search that labels its lines, unless it turns out to have just one file.
    pub(super) fn labelled_search(
        &mut self,
        roots: &[Pattern],
        is_labelled: bool,
        is_recursive: bool,
        has_headings: bool,
    ) -> Flow {
        let mut flow = if is_labelled { Flow::default() } else { self.open(roots, Flow::default()) };
        self.update(&flow, |printing| printing.is_labelled_unless_alone = true);
        flow.is_labelled = is_labelled || is_recursive || !flow.is_whole_file && !roots.is_empty();
        flow.is_whole_file = true;
        if flow.is_labelled {
            self.label();
        }
        if has_headings {
            self.survey.headings = Headings::Hints;
            self.survey.adds_blank_lines = true;
        }
        flow
    }

    /// The text after the labels and numbers may change.
    fn alter(&mut self, flow: &Flow, fidelity: Fidelity) {
        self.survey.cuts_labelled_lines |= flow.is_labelled;
        self.update(flow, |printing| printing.fidelity = printing.fidelity.max(fidelity));
    }
}
