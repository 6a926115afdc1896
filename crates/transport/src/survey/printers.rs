//! Programs that print their files or their input, with no labels.

use super::flow::Flow;
use super::options::Arguments;
use super::walk::Walker;
use super::{Fidelity, Headings, Pattern, Role, scripts};
use crate::Selection;

impl Walker {
    pub(super) fn printer(&mut self, program: &str, arguments: &[Pattern], input: &Flow) -> Option<Flow> {
        let split = |valued| Arguments::gnu(arguments, valued);
        let input = input.clone();
        Some(match program {
            "cat" | "less" | "more" | "bat" | "batcat" => self.cat(&split(""), input),
            "nl" => self.nl(&split("b v i w s n d f h l"), input),
            "head" | "tail" => self.head_or_tail(program, &split("n c lines bytes"), input),
            "sed" | "gsed" => self.sed(split("e f expression file"), input),
            "awk" | "gawk" | "mawk" => self.awk(split("F v f"), input),
            "sort" | "uniq" | "tac" => {
                let arguments = split("k t o");
                let mut flow = self.open(&arguments.operands, input);
                self.filter(&mut flow);
                if program == "uniq" && arguments.has("c count") {
                    self.number(&mut flow);
                }
                flow
            }
            "cut" => {
                let arguments = split("b c d f bytes characters delimiter fields");
                let from_start = |list: &str| (list.starts_with("1-") || list.starts_with('-')) && !list.contains(',');
                let keeps_start = arguments.values("b c bytes characters").any(from_start);
                self.reshaped(&arguments.operands, input, if keeps_start { Fidelity::Shortened } else { Fidelity::Cut })
            }
            "fold" | "expand" | "column" => self.reshaped(&split("w t s").operands, input, Fidelity::Cut),
            "tr" if arguments.iter().map(Pattern::literal).eq(["-d", r"\r"]) => input,
            "tr" => self.reshaped(&[], input, Fidelity::Rewritten),
            _ => return None,
        })
    }

    fn reshaped(&mut self, files: &[Pattern], input: Flow, fidelity: Fidelity) -> Flow {
        let mut flow = self.open(files, input);
        self.reshape(&mut flow, fidelity);
        flow.names = None;
        flow
    }

    fn cat(&mut self, arguments: &Arguments, input: Flow) -> Flow {
        let mut flow = self.open(&arguments.operands, input);
        self.survey.marks_line_ends |= arguments.has("A e E show-all show-ends");
        if arguments.has("b s number-nonblank squeeze-blank") {
            self.filter(&mut flow);
        }
        if arguments.has("n N b number number-nonblank") {
            self.number(&mut flow);
        }
        flow
    }

    fn nl(&mut self, arguments: &Arguments, input: Flow) -> Flow {
        let mut flow = self.open(&arguments.operands, input);
        if !arguments.values("b body-numbering").eq(["a"]) || arguments.has("v i starting-line-number line-increment") {
            self.filter(&mut flow);
        }
        self.number(&mut flow);
        flow
    }

    fn head_or_tail(&mut self, program: &str, arguments: &Arguments, input: Flow) -> Flow {
        let count = arguments.values("n lines #").last().unwrap_or("10");
        let selection = match (program, count.strip_prefix('+')) {
            _ if arguments.has("c bytes") => None,
            ("head", _) => count.parse().ok().map(|last| Selection::Between(1, last)),
            (_, Some(first)) => first.parse().ok().map(|first| Selection::Between(first, usize::MAX)),
            (_, None) => count.trim_start_matches('-').parse().ok().map(Selection::Last),
        };
        let mut flow = self.open(&arguments.operands, input);
        let has_many_files = !arguments.operands.is_empty() && !flow.is_whole_file;
        if has_many_files && !arguments.has("q quiet") || arguments.has("v verbose") {
            self.survey.headings = Headings::Hints;
            self.survey.adds_blank_lines = true;
        }
        // Each of several files is counted by itself.
        flow.is_whole_file |= has_many_files;
        self.select(&mut flow, selection.map(|selection| vec![selection]));
        if arguments.has("c bytes") {
            self.reshape(&mut flow, if program == "head" { Fidelity::Shortened } else { Fidelity::Cut });
        }
        flow
    }

    fn sed(&mut self, mut arguments: Arguments, input: Flow) -> Flow {
        let script = arguments.take_script("e f expression file");
        if arguments.has("i in-place") {
            return self.mention_all(&arguments.operands, &Role::Written);
        }
        if !scripts::sed_only_selects(&script) {
            self.spell_loosely(script);
            self.survey.adds_blank_lines = true;
            return self.reshaped(&arguments.operands, input, Fidelity::Rewritten);
        }
        let mut flow = self.open(&arguments.operands, input);
        self.select(&mut flow, scripts::sed_reach(&script).filter(|_| arguments.has("n quiet silent")));
        flow
    }

    fn awk(&mut self, mut arguments: Arguments, input: Flow) -> Flow {
        let program = arguments.take_script("f");
        let (fidelity, strings) = scripts::awk(&program);
        for text in strings.into_iter().chain(arguments.values("v").map(str::to_owned)) {
            self.spell_loosely(text);
        }
        if program.contains("FILENAME") {
            self.label();
        }
        if fidelity > Fidelity::Whole || arguments.has("f") {
            self.survey.adds_blank_lines = true;
            return self.reshaped(&arguments.operands, input, fidelity.max(Fidelity::Cut));
        }
        let mut flow = self.open(&arguments.operands, input);
        self.filter(&mut flow);
        flow
    }
}
