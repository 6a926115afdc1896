//! The local processes, and the policy for starting one.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use rstest::rstest;
use sightline_coding_tools::process::{
    Confined, Confinement, Enforcement, Exit, Launch, LocalProcesses, Process, ProcessError, Processes, launch,
};
use sightline_coding_tools::{Call, Config};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

/// Runs programs unconfined, counts them, and reports whatever enforcement a test needs.
pub(crate) struct Reporting {
    pub(crate) enforcement: Enforcement,
    pub(crate) windows: bool,
    pub(crate) started: AtomicUsize,
}

#[async_trait]
impl Processes for Reporting {
    async fn confine(&self, argv: &[String], _: &Confinement) -> Result<Confined, ProcessError> {
        Ok(Confined { argv: argv.to_vec(), enforcement: self.enforcement })
    }

    async fn spawn(&self, argv: &[String], cwd: &str, env: &BTreeMap<String, String>) -> Result<Process, ProcessError> {
        self.started.fetch_add(1, Ordering::Relaxed);
        LocalProcesses::unconfined().spawn(argv, cwd, env).await
    }

    fn is_windows(&self) -> bool {
        self.windows
    }
}

fn shell(script: &str, cwd: &str, confinement: Confinement) -> Launch {
    let argv = ["/bin/sh", "-c", script].map(str::to_owned).into();
    Launch {
        purpose: "a shell".into(),
        argv,
        cwd: cwd.into(),
        env: [("WORD".into(), "set".into())].into(),
        confinement,
    }
}

async fn unconfined(script: &str) -> Process {
    let call = Call { processes: Arc::new(LocalProcesses::unconfined()), ..Call::local("/") };
    launch(&call, &Config::default(), shell(script, "/", Confinement::ReadOnly)).await.expect("sh starts")
}

#[tokio::test]
async fn pipes_status_and_the_tail_of_stderr_are_reported() {
    let Process { mut stdin, mut stdout, child } = unconfined("cat; echo $WORD; pwd; seq 5000 >&2; exit 3").await;
    stdin.write_all(b"in\n").await.unwrap();
    drop(stdin);
    let mut output = String::new();
    stdout.read_to_string(&mut output).await.unwrap();
    assert_eq!((output.as_str(), child.exit().await, child.has_exited()), ("in\nset\n/\n", Exit::Code(3), true));
    assert!(child.stderr_tail().ends_with("4999\n5000") && child.stderr_tail().len() <= 2048);
}

#[rstest]
#[case::terminated("trap '' TERM; sleep 600 & echo up; wait", true)]
#[case::dropped("trap '' TERM; sleep 600 & echo up; wait", false)]
#[case::orphaned("sleep 600 & echo up", false)]
#[tokio::test]
async fn no_descendant_outlives_its_child(#[case] script: &str, #[case] terminate: bool) {
    let Process { mut stdout, child, .. } = unconfined(script).await;
    stdout.read_exact(&mut [0; 3]).await.unwrap();
    if terminate {
        assert_eq!(child.terminate().await, Exit::Signal("9".into()));
    } else {
        drop(child);
    }
    // The pipe ends only once the sleeper, which holds it too, is gone.
    tokio::time::timeout(Duration::from_secs(20), stdout.read_to_end(&mut Vec::new())).await.unwrap().unwrap();
}

#[tokio::test]
async fn bubblewrap_blocks_writes_outside_the_scratch_directory() {
    if let Err(missing) = LocalProcesses::sandboxed().confine(&[], &Confinement::ReadOnly).await {
        assert!(std::env::var_os("CI").is_none(), "{missing}");
        return eprintln!("skipped: {missing}");
    }
    let (work, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (root, home) = (work.path().to_str().unwrap(), scratch.path().to_str().unwrap());
    for (confinement, writable) in [(Confinement::ReadOnly, false), (Confinement::Scratch(home.into()), true)] {
        let program = shell(&format!("touch f '{home}/f'"), root, confinement);
        let child = launch(&Call::local(root), &Config::default(), program).await.unwrap().child;
        assert_eq!(child.exit().await, Exit::Code(1));
        assert!(child.stderr_tail().contains("touch"), "{}", child.stderr_tail());
        assert_eq!((work.path().join("f").exists(), scratch.path().join("f").exists()), (false, writable));
    }
}

#[rstest]
#[case::full(Enforcement::Full, false, false, Confinement::ReadOnly, None)]
#[case::opted_in(Enforcement::Partial, true, true, Confinement::ReadOnly, None)]
#[case::not_opted_in(Enforcement::Partial, true, false, Confinement::ReadOnly, Some("allowWindowsPartial"))]
#[case::not_windows(Enforcement::Partial, false, true, Confinement::ReadOnly, Some("is partial"))]
#[case::unknown(Enforcement::Unknown, true, true, Confinement::ReadOnly, Some("is unknown"))]
#[case::writable(Enforcement::Partial, true, true, Confinement::Scratch("/s".into()), Some("is partial"))]
#[tokio::test]
async fn only_the_windows_opt_in_lifts_full_enforcement(
    #[case] enforcement: Enforcement,
    #[case] windows: bool,
    #[case] opted_in: bool,
    #[case] confinement: Confinement,
    #[case] refusal: Option<&str>,
) {
    let processes = Arc::new(Reporting { enforcement, windows, started: AtomicUsize::new(0) });
    let call = Call { processes: processes.clone(), ..Call::local("/") };
    let mut config = Config::default();
    config.process_policy.allow_windows_partial_read_only_process_confinement = opted_in;
    let message = launch(&call, &config, shell(":", "/", confinement)).await.err().map(|error| error.message);
    assert_eq!(processes.started.load(Ordering::Relaxed), usize::from(refusal.is_none()));
    assert!(message.as_deref().unwrap_or_default().contains(refusal.unwrap_or_default()), "{message:?}");
}
