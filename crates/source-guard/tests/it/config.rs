use rstest::rstest;
use serde_json::{Value, json};
use sightline_source_guard::{Config, Guard, Unarmed};

#[rstest]
#[case(json!({ "tools": [] }), "`tools` must not be empty")]
#[case(json!({ "requiredSkill": "" }), "`requiredSkill` must not be blank")]
#[case(json!({ "requiredSkill": " \t" }), "`requiredSkill` must not be blank")]
#[case(json!({ "protectedCheckout": "a/b" }), "`protectedCheckout` must be an absolute path")]
#[case(json!({ "protectedCheckout": "" }), "`protectedCheckout` must be an absolute path")]
#[case(json!({ "tools": ["save"] }), "name it with `pathArguments: {save: <argument>}`")]
#[case(json!({ "tools": ["save"], "pathArguments": { "save": " " } }), "whose path argument is unknown")]
#[case(json!({ "pathArguments": { "save": "to" } }), "\"save\", which is not in `tools`")]
fn a_bad_value_fails_at_load(#[case] config: Value, #[case] expected: &str) {
    let error = Guard::new(&serde_json::from_value(config).unwrap()).unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn an_unknown_key_is_refused() {
    assert!(serde_json::from_value::<Config>(json!({ "protectedChekout": "/a" })).is_err());
}

#[test]
fn the_defaults_gate_four_tools_and_name_no_checkout() {
    let config: Config = serde_json::from_value(json!({})).unwrap();
    assert_eq!(config.tools, ["write", "edit", "str_replace_editor", "edit_ranges"]);
    assert_eq!(config.required_skill, "dsh-customize");
    assert_eq!(Guard::new(&config).unwrap().protected(), Err(Unarmed::NoCheckout));
}
