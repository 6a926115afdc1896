//! `tool [NAME JSON]...`: runs calls in one session in the current directory, and prints what a model would read.

use anyhow::Context;
use sightline_coding_tools::{Call, Config, Tool, Toolbox};

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    if words.is_empty() {
        words = vec!["code_read".into(), r#"{"file": "Cargo.toml", "limit": 10}"#.into()];
    }
    let tools = Toolbox::new(Config::default())?;
    let call = Call::local(std::env::current_dir()?.to_str().context("the directory's name is not UTF-8")?);
    let mut refusals = 0;
    for pair in words.chunks(2) {
        let [name, arguments] = pair else { anyhow::bail!("{} needs its JSON arguments", pair[0]) };
        let tool = Tool::named(name).with_context(|| format!("there is no tool named {name}"))?;
        match tools.run(tool, &call, arguments).await {
            Ok(reply) => println!("{}", reply.deliver(&call.ledger).text),
            Err(refusal) => {
                refusals += 1;
                println!("Error: {}", refusal.deliver(&call.ledger));
            }
        }
    }
    tools.shut_down().await;
    anyhow::ensure!(refusals == 0, "{refusals} of the calls were refused");
    Ok(())
}
