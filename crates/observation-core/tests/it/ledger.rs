use std::collections::BTreeSet;

use proptest::prelude::*;
use sightline_observation_core::{
    Change, Edit, Ledger, LedgerLimits, LineRange, LineSet, Newlines, Seen, Snapshot, Splice,
};

use crate::{seeded, snapshot};

fn shown(file: &Snapshot, call: &str, start: u32, end: u32) -> Seen {
    let lines = LineSet::from(LineRange::new(start, end));
    Seen::new(file, call, lines.clone(), lines)
}

#[test]
fn an_entry_has_a_plain_json_form() {
    let seen = shown(&snapshot("f", "a\nb\n"), "c1", 1, 2);
    let json = serde_json::to_value(&seen).unwrap();
    assert_eq!((&json["lines"], &json["totalLines"]), (&serde_json::json!([[1, 2]]), &2.into()));
    assert_eq!(serde_json::from_value::<Seen>(json).unwrap(), seen);
}

#[test]
fn past_its_bounds_the_ledger_forgets_lines_and_what_numbers_meant() {
    let ledger = Ledger::new(LedgerLimits { files: 2, ..LedgerLimits::default() });
    let files = ["a", "b", "c"].map(|name| snapshot(name, "1\n2\n3\n"));
    files.iter().for_each(|file| ledger.record(&shown(file, "call", 1, 3)));
    assert_eq!(files.each_ref().map(|file| ledger.knows(&file.target)), [false, true, true]);

    ledger.record(&Seen::new(&files[0], "cat", LineRange::new(1, 3).into(), LineSet::default()));
    assert!(ledger.coverage(&files[0]).unwrap().is_untraceable(2));

    let ledger = Ledger::new(LedgerLimits { ranges: 3, ..LedgerLimits::default() });
    for file in [&files[0], &files[0], &files[1], &files[1]] {
        ledger.record(&shown(file, "call", 1, 1));
    }
    assert_eq!(files.each_ref().map(|file| ledger.knows(&file.target)), [false, true, false]);
}

#[test]
fn text_that_moves_out_of_an_unseen_line_stays_unseen() {
    // Only line 1 was shown. In the first three, a new line happens to equal the unseen one.
    let cases = [
        ("x\nab\n", "a", "ab\n", vec![1]),
        ("x\nab\n", "b", "c\nab", vec![1]),
        ("x\nb\n", "x\n", "x\nb\nc", vec![1]),
        ("x\nb\n", "x\n", "y\nz\n", vec![1, 2]),
        ("x\n", "x\n", "y\nz\n", vec![1, 2]),
    ];
    for (content, old, new, expected) in cases {
        let (before, after) = (snapshot("f", content), snapshot("f", &content.replace(old, new)));
        let ledger = Ledger::default();
        ledger.record(&shown(&before, "read", 1, 1));
        let change = Change::Replace { old: old.into(), new: new.into(), newlines: Newlines::Alike };
        ledger.record(&change.credit(Some((&before.text, &ledger.coverage(&before).unwrap())), &after, "edit"));
        let expected: LineSet = expected.into_iter().map(LineRange::single).collect();
        assert_eq!(ledger.coverage(&after).unwrap().seen(), &expected, "{old:?} to {new:?}");
    }
}

/// A line of the model file: who it is, and which calls showed it.
#[derive(Clone, Debug, Default)]
struct Line {
    id: usize,
    shown_by: BTreeSet<usize>,
    numbered_by: BTreeSet<usize>,
    /// Numbers under which it was seen, and which no read has given to another line since.
    once_at: BTreeSet<u32>,
}

#[derive(Clone, Debug)]
enum Step {
    Read(usize, usize),
    Edit(usize, usize, usize),
    Outside,
    Forget(usize),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => (0..20usize, 1..6usize).prop_map(|(at, count)| Step::Read(at, count)),
        4 => (0..20usize, 0..3usize, 0..3usize).prop_map(|(at, removed, added)| Step::Edit(at, removed, added)),
        1 => Just(Step::Outside),
        1 => (0..16usize).prop_map(Step::Forget),
    ]
}

fn numbers(lines: &[Line], test: impl Fn(&Line) -> bool) -> LineSet {
    (1..).zip(lines).filter(|(_, line)| test(line)).map(|(number, _)| LineRange::single(number)).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_ledger_agrees_with_a_model_that_follows_each_line(steps in prop::collection::vec(step(), 1..16)) {
        let mut ids = 0..;
        let mut fresh = || Line { id: ids.next().unwrap(), ..Line::default() };
        let mut lines: Vec<Line> = (0..12).map(|_| fresh()).collect();
        let file = |lines: &[Line]| snapshot("f", &lines.iter().map(|line| format!("{}\n", line.id)).collect::<String>());
        let ledger = Ledger::default();
        for (call, step) in steps.into_iter().enumerate() {
            let (before, name) = (file(&lines), call.to_string());
            match step {
                Step::Read(at, count) => {
                    let (start, end) = (at.min(lines.len()), (at + count).min(lines.len()));
                    lines.iter_mut().for_each(|line| line.once_at.retain(|&n| !(start + 1..=end).contains(&(n as usize))));
                    for (number, line) in (start as u32 + 1..).zip(&mut lines[start..end]) {
                        line.shown_by.insert(call);
                        line.numbered_by.insert(call);
                        line.once_at.insert(number);
                    }
                    ledger.record(&shown(&before, &name, start as u32 + 1, end as u32));
                }
                Step::Edit(at, removed, added) if ledger.coverage(&before).is_some() => {
                    let (start, end) = (at.min(lines.len()), (at + removed).min(lines.len()));
                    if end - start != added {
                        lines[end..].iter_mut().for_each(|line| line.numbered_by.clear());
                    }
                    lines.splice(start..end, (0..added).map(|_| Line { shown_by: [call].into(), ..fresh() }));
                    let splice = Splice { start: start as u32 + 1, removed: (end - start) as u32, added: added as u32 };
                    let edit = Edit { from: before.text.hash(), splices: vec![splice] };
                    ledger.record(&Seen::edited(&file(&lines), &name, Splice::new_lines(&[splice]).collect(), edit));
                }
                Step::Edit(..) => {}
                Step::Outside => {
                    lines.insert(0, fresh());
                    lines.iter_mut().for_each(|line| (line.shown_by, line.numbered_by) = Default::default());
                }
                Step::Forget(old) => {
                    for line in &mut lines {
                        line.shown_by.remove(&old);
                        if line.numbered_by.remove(&old) || line.shown_by.is_empty() {
                            line.once_at.clear();
                        }
                    }
                    ledger.forget(&[old.to_string()]);
                }
            }
            let coverage = ledger.coverage(&file(&lines));
            let (seen, numbered) = coverage.as_ref().map(|c| (c.seen().clone(), c.numbered().clone())).unwrap_or_default();
            prop_assert_eq!(seen, numbers(&lines, |line| !line.shown_by.is_empty()));
            prop_assert_eq!(numbered, numbers(&lines, |line| !line.numbered_by.is_empty()));
            for (now, line) in (1..).zip(&lines) {
                for (&once, coverage) in line.once_at.iter().filter(|&&once| once != now).zip(coverage.iter().cycle()) {
                    let known = coverage.formerly(once).contains(now) || coverage.is_untraceable(once);
                    prop_assert!(known, "line {} was shown as {}", now, once);
                }
            }
        }
    }

    /// Characters carry their origin through the replacement, so the oracle knows which lines hold unseen text.
    #[test]
    fn a_replacement_never_makes_unseen_text_seen(
        content in "[ab\n]{1,20}", old in "[ab\n]{1,3}", new in "[abc\n]{0,4}", start in 1..6u32, count in 0..6u32,
    ) {
        let before = snapshot("f", &content);
        let window = LineRange::counted(start, count).within(LineRange::new(1, before.text.line_count()));
        let ledger = Ledger::default();
        ledger.record(&shown(&before, "read", window.start, window.end));

        let is_known = |offset: usize| window.numbers().contains(&before.text.line_at(offset));
        let (mut known, mut offset) = (Vec::new(), 0);
        for (at, _) in content.match_indices(&old) {
            known.extend((offset..at).map(is_known).chain(new.bytes().map(|_| true)));
            offset = at + old.len();
        }
        known.extend((offset..content.len()).map(is_known));

        let after = snapshot("f", &content.replace(&old, &new));
        let change = Change::Replace { old, new, newlines: Newlines::Alike };
        let coverage = ledger.coverage(&before).unwrap();
        ledger.record(&change.credit(Some((&before.text, &coverage)), &after, "edit"));
        let carried = ledger.coverage(&after).unwrap();

        // Equal lines are interchangeable, so compare how many there are of each.
        let is_line_known = |n: u32| known[after.text.span(LineRange::single(n))][..after.text.line(n).unwrap().len()].iter().all(|&k| k);
        for text in after.text.lines() {
            let same = || (1..=after.text.line_count()).filter(|&n| after.text.line(n) == Some(text));
            let shown_before = window.numbers().filter(|&n| before.text.line(n) == Some(text)).count();
            let credited = same().filter(|&n| carried.seen().contains(n)).count();
            prop_assert!(credited <= same().filter(|&n| is_line_known(n)).count().max(shown_before));
        }
        if coverage.is_whole() {
            prop_assert!(carried.is_whole());
        }
    }
}
