use proptest::prelude::*;
use rstest::rstest;
use sightline_observation_core::{Mismatch, NotText, ShownLine, Strength, Text, verify};

use crate::{seeded, snapshot};

#[rstest]
#[case("", &[])]
#[case("\u{feff}", &[])]
#[case("\n", &[""])]
#[case("\u{feff}a\r\nb", &["a", "b"])]
#[case("a\rb\r\r\nc\r", &["a\rb\r", "c\r"])]
fn lines_end_at_line_feeds(#[case] content: &'static str, #[case] lines: &[&str]) {
    assert_eq!(Text::new(content).unwrap().lines().collect::<Vec<_>>(), lines);
}

#[rstest]
#[case(b"n=1\n#\xE9\n", NotText::InvalidUtf8 { line: 2 })]
#[case(b"\xFF\xFEa\0", NotText::InvalidUtf8 { line: 1 })]
#[case(b"a\nb\nc\0", NotText::Nul { line: 3 })]
fn other_bytes_are_refused_with_their_line(#[case] bytes: &'static [u8], #[case] problem: NotText) {
    assert_eq!(Text::new(bytes).unwrap_err(), problem);
}

#[rstest]
#[case(1, "a", true)]
#[case(1, "\u{feff}a\r", true)]
#[case(2, "b ", true)]
#[case(2, "b", false)]
#[case(2, "b \r", false)]
#[case(2, "\u{feff}b ", false)]
#[case(1, "b ", false)]
#[case(3, "", false)]
#[case(0, "", false)]
fn a_claim_holds_only_byte_for_byte_at_its_position(#[case] number: u32, #[case] text: &str, #[case] holds: bool) {
    let file = snapshot("f", "\u{feff}a\r\nb \n");
    let checked = verify(&file, Strength::Sighting, [ShownLine { number, text, numbered: false }]);
    assert_eq!(checked.err(), (!holds).then_some(Mismatch { line: number }));
}

#[test]
fn lines_are_found_all_through_a_large_text() {
    let lengths = [0, 65_534, 0, 0, 200_000, 1, 62_138, 7];
    let content: String = lengths.iter().map(|&length| "x".repeat(length) + "\n").collect();
    let text = Text::new(content).unwrap();
    assert_eq!(text.lines().map(str::len).collect::<Vec<_>>(), lengths);
    for number in 2..=9 {
        let start = text.line_start(number);
        assert_eq!((text.line_at(start - 1), text.line_at(start)), (number - 1, number));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn lines_and_endings_are_the_whole_body(content in "\u{feff}?[aé\t\r\n]{0,24}") {
        let text = Text::new(content.clone()).unwrap();
        let rebuilt: String = (1..).zip(text.lines()).flat_map(|(number, line)| [line, text.ending(number)]).collect();
        prop_assert_eq!(&rebuilt, content.trim_start_matches('\u{feff}'));
        prop_assert_eq!(text.lines().collect::<Vec<_>>(), rebuilt.lines().collect::<Vec<_>>());
        for number in 1..=text.line_count() {
            prop_assert_eq!(text.line_at(text.line_start(number)), number);
        }
    }
}
