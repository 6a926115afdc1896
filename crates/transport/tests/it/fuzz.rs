//! Seeded fuzzing. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make longer and different runs.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sightline_transport::{CliCall, Dialect, Survey, bash, is_absolute, powershell, visible_lines};

/// Pieces of both shells, separated by `·`.
const PIECES: &str = " · · · ·\n·\t·;·&·&&·|·||·(·)·{·}·[·]·<·>·<<·<<<·>&·2>·'·\"·`·\\·$·$(·${·$((·@(·@'·#·,·=·~·*·**·..·/·-·--·é·\0·%·\
    a·f·1·99999999999999999999·-n·-c·-e·-I·-exec·-name·{}·EOF·cat ·head ·tail ·sed ·nl ·awk ·grep ·rg ·find ·xargs ·cd ·git ·\
    echo ·printf ·bash ·eval ·sudo ·for ·in ·do ·done ·if ·fi ·case ·read ·a=·$a·gc ·select ·sls ·gci ·foreach ·-Skip ·-First ·-Path ";

fn config() -> ProptestConfig {
    let default = ProptestConfig::default();
    let rng_seed = if default.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { default.rng_seed };
    ProptestConfig { cases: default.cases * 8, rng_seed, failure_persistence: None, ..default }
}

fn command() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(PIECES.split('·').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

#[test]
fn a_name_that_starts_with_one_backslash_is_relative() {
    let survey = Survey::of(Dialect::Bash, r"cat '\a'", "/w", None).unwrap();
    assert_eq!(survey.mentions[0].path.literal(), r"/w/\a");
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_command_is_surveyed_and_every_known_path_is_absolute(command in command()) {
        for dialect in [Dialect::Bash, Dialect::PowerShell] {
            let _ = CliCall::parse(dialect, &command);
            let mentions = Survey::of(dialect, &command, "/w", Some("/home")).map(|survey| survey.mentions);
            for mention in mentions.unwrap_or_default() {
                prop_assert!(!mention.path.is_known() || is_absolute(&mention.path.literal()), "{mention:?}");
            }
        }
    }

    #[test]
    fn the_survey_agrees_with_the_strict_grammars_on_the_file(rest in command()) {
        let command = format!("cat {rest}");
        let plans = [(Dialect::Bash, bash::parse(&command)), (Dialect::PowerShell, powershell::parse(&command))];
        for (dialect, plan) in plans {
            let Ok(plan) = plan else { continue };
            let survey = Survey::of(dialect, &command, "/w", None).unwrap();
            let named = survey.mentions.first().map(|mention| mention.path.literal());
            // A quoted name that starts with a dash is an option to the survey.
            prop_assert!(plan.path.starts_with('-') || named == Some(sightline_transport::join("/w", &plan.path)), "{named:?} {plan:?}");
        }
    }

    #[test]
    fn a_preview_never_shows_more_than_it_holds(
        lines in prop::collection::vec("[abé]{0,3}", 0..20),
        cuts in any::<[prop::sample::Index; 2]>(),
        seam in prop::sample::select(vec!["", "\n\n[...]\n\n"]),
    ) {
        let output: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let mut cuts = cuts.map(|cut| output.floor_char_boundary(cut.index(output.len() + 1)));
        cuts.sort_unstable();
        let (head, tail) = (&output[..cuts[0]], &output[cuts[1]..]);
        let text = format!("{head}{seam}{tail}\n\n(notice)");
        let visible = visible_lines(&output, &text);
        for stretch in &visible {
            let start = stretch.as_ptr().addr() - output.as_ptr().addr();
            prop_assert!(text.contains(stretch) && stretch.ends_with('\n'));
            prop_assert!(start == 0 || output[..start].ends_with('\n'));
        }
        let count = |text: &str| text.matches('\n').count();
        prop_assert!(visible.concat().len() <= text.len());
        prop_assert!(count(&visible.concat()) >= count(head));
    }
}
