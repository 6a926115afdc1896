//! Says what a Bash command would read if it ran here: `cargo run --example explain -- 'cd src && head lib.rs'`.

use anyhow::Context;
use sightline_transport::{Dialect, Survey, bash};

fn main() -> anyhow::Result<()> {
    let command = std::env::args().nth(1).unwrap_or_else(|| "head -n 5 Cargo.toml".to_owned());
    let directory = std::env::current_dir()?;
    let directory = directory.to_str().context("the current directory is not UTF-8")?;

    match bash::parse(&command) {
        Ok(plan) => println!("can be replayed: {plan:?}"),
        Err(rejection) => println!("cannot be replayed: {rejection}"),
    }
    for mention in Survey::of(Dialect::Bash, &command, directory, None)?.mentions {
        println!("{}: {:?}", mention.path.literal(), mention.role);
    }
    Ok(())
}
