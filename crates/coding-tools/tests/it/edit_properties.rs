use proptest::prelude::*;
use serde_json::{Value, json};
use sightline_coding_tools::{Tool, code_read::rows};

use crate::scene::{Scene, retry_version, seeded};

const OPS: [&str; 4] = ["replace", "delete", "insert_before", "insert_after"];

/// What happens next to a file of look-alike lines.
#[derive(Clone, Debug)]
enum Event {
    Read {
        at: usize,
        count: usize,
    },
    Outside {
        at: usize,
        inserted: Option<&'static str>,
    },
    /// The model aims at a line that it remembers, by the number that it remembers.
    Edit {
        memory: usize,
        op: usize,
        text: Vec<&'static str>,
        with_expect: bool,
        with_version: bool,
    },
}

fn twin() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["}", "  }", "a", "b", ""][..])
}

fn event() -> impl Strategy<Value = Event> {
    let edit = (0..40usize, 0..4usize, prop::collection::vec(twin(), 1..3), prop::bool::weighted(0.8), any::<bool>());
    prop_oneof![
        2 => (0..12usize, 1..8usize).prop_map(|(at, count)| Event::Read { at, count }),
        1 => (0..12usize, prop::option::of(twin())).prop_map(|(at, inserted)| Event::Outside { at, inserted }),
        6 => edit.prop_map(|(memory, op, text, with_expect, with_version)| Event::Edit { memory, op, text, with_expect, with_version }),
    ]
}

fn run<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_byte_outside_an_operation_changes(
        bom in "\u{feff}?",
        lines in prop::collection::vec(("[aé\t \r]{0,3}z", "\r?\n", prop::option::of((0..4usize, "[XY]{1,2}(\r?\n[XY]){0,2}\n?"))), 1..8),
        is_finished in any::<bool>(),
    ) {
        let (mut before, mut pattern, mut operations) = (bom.clone(), vec![Some(bom)], Vec::new());
        for (index, (text, ending, operation)) in lines.iter().enumerate() {
            let ending = if is_finished || index + 1 < lines.len() { ending } else { "" };
            let line = format!("{text}{ending}");
            before += &line;
            // `None` stands for inserted text, which has only X, Y and line breaks.
            pattern.extend(match operation.as_ref().map(|(op, _)| OPS[*op]) {
                None => vec![Some(line)],
                Some("replace") => vec![None, Some(ending.to_owned())],
                Some("insert_before") => vec![None, Some(line)],
                Some("insert_after") => vec![Some(line), None],
                Some(_) => vec![],
            });
            operations.extend(operation.iter().map(|(op, text)| json!({"op": OPS[*op], "start": index + 1, "text": (*op != 1).then_some(text)})));
        }
        prop_assume!(!operations.is_empty());
        let scene = Scene::new(&before);
        let reply = run(async { scene.edit(&scene.read(1, 99).await, operations.iter().rev().cloned().collect()).await }).unwrap();

        fn fits(content: &str, pattern: &[Option<String>]) -> bool {
            match pattern.split_first() {
                None => content.is_empty(),
                Some((Some(kept), rest)) => content.strip_prefix(kept).is_some_and(|content| fits(content, rest)),
                Some((None, rest)) => (1..=content.find(|c| !"XY\r\n".contains(c)).unwrap_or(content.len())).any(|at| fits(&content[at..], rest)),
            }
        }
        let after = scene.content();
        prop_assert!(fits(&after, &pattern), "{:?} became {:?}", before, after);
        let letters = |text: &str| text.matches(['X', 'Y']).collect::<String>();
        prop_assert_eq!(letters(&after), letters(&Value::from(operations).to_string()));
        let added = |op: &(usize, String)| if op.0 == 1 { 0 } else { op.1.lines().count() } + usize::from(op.0 > 1);
        let total: usize = lines.iter().map(|line| line.2.as_ref().map_or(1, added)).sum();
        prop_assert_eq!(&reply.value["totalLines"], &json!(total));
    }

    #[test]
    fn under_drift_an_edit_lands_on_the_intended_line_or_is_refused(
        start in prop::collection::vec(twin(), 4..12), events in prop::collection::vec(event(), 1..14),
    ) {
        let mut ids = 0..;
        let mut lines: Vec<(usize, &str)> = start.into_iter().map(|text| (ids.next().unwrap(), text)).collect();
        let content = |lines: &[(usize, &str)]| lines.iter().map(|(_, text)| format!("{text}\n")).collect::<String>();
        let scene = Scene::new(content(&lines));
        // Numbers with the lines that they meant. Only a read makes the model give up an old meaning.
        let (mut memories, mut version) = (Vec::<(usize, (usize, &str))>::new(), Value::Null);
        let mut contents = vec![content(&lines)];
        for event in [Event::Read { at: 0, count: 9 }].into_iter().chain(events) {
            match event {
                Event::Read { at, count } if at < lines.len() => {
                    version = run(scene.read(at + 1, count));
                    memories.retain(|(number, _)| !(at + 1..=at + count).contains(number));
                    memories.extend((1..).zip(lines.iter().copied()).skip(at).take(count));
                }
                Event::Outside { at, inserted } if at < lines.len() => {
                    let mut changed = lines.clone();
                    changed.splice(at..at + usize::from(inserted.is_none()), inserted.map(|text| (ids.next().unwrap(), text)));
                    // Nobody can tell a change that restores earlier bytes from no change.
                    if !contents.contains(&content(&changed)) {
                        lines = changed;
                        scene.write(content(&lines));
                    }
                }
                Event::Edit { memory, op, text, with_expect, with_version } if !memories.is_empty() => {
                    let (number, meant) = memories[memory % memories.len()];
                    let Some(index) = lines.iter().position(|line| *line == meant) else { continue };
                    let new_text = (op != 1).then(|| text.join("\n") + "\n");
                    let operation = json!({"op": OPS[op], "start": number, "text": new_text, "expect": with_expect.then_some(meant.1)});
                    let arguments = json!({"file": "f", "version": with_version.then_some(&version), "operations": [operation]});
                    match run(scene.run(Tool::EditRanges, arguments)) {
                        Ok(reply) => {
                            prop_assert_eq!(number, index + 1, "landed on a twin");
                            let place = [index..index + 1, index..index + 1, index..index, index + 1..index + 1][op].clone();
                            lines.splice(place, text.into_iter().filter(|_| op != 1).map(|text| (ids.next().unwrap(), text)));
                            version = reply.value["newVersion"].clone();
                            memories.extend(rows(&reply.text).map(|(number, _)| (number as usize, lines[number as usize - 1])));
                        }
                        // The token of a refusal about twins is for a model that has looked at them.
                        Err(refusal) if !refusal.message.contains("pick one") => version = retry_version(&refusal),
                        Err(_) => {}
                    }
                    prop_assert_eq!(scene.content(), content(&lines));
                }
                _ => {}
            }
            contents.push(content(&lines));
        }
    }
}
