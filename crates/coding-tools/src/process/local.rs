//! Runs programs on this machine.

use std::collections::BTreeMap;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use async_trait::async_trait;
use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, Command};

use super::{Child, Confined, Confinement, Enforcement, Exit, Keeper, Process, ProcessError, Processes};

const CREDENTIAL_WORDS: [&str; 4] = ["KEY", "PASSWORD", "SECRET", "TOKEN"];

/// How long standard error may stay open after the end, held by a process that left the group.
const DRAIN_TIME: Duration = Duration::from_secs(1);

/// [`Processes`] on this machine.
///
/// On Unix, ending a program ends its process group, and under bubblewrap every other descendant too. Elsewhere it
/// ends only the program itself.
#[derive(Clone, Debug)]
pub struct LocalProcesses {
    confines: bool,
}

impl LocalProcesses {
    /// Confines programs with bubblewrap, which blocks writes but neither reads nor the network.
    /// Where `bwrap` is not on `PATH`, and so on every system but Linux, nothing will start.
    pub fn sandboxed() -> Self {
        Self { confines: true }
    }

    /// Confines nothing: programs can do whatever this process can. Only for programs and code that you trust.
    pub fn unconfined() -> Self {
        Self { confines: false }
    }
}

#[async_trait]
impl Processes for LocalProcesses {
    async fn confine(&self, argv: &[String], confinement: &Confinement) -> Result<Confined, ProcessError> {
        if !self.confines {
            return Ok(Confined { argv: argv.to_vec(), enforcement: Enforcement::Waived });
        }
        let path = std::env::var_os("PATH").unwrap_or_default();
        let mut candidates = std::env::split_paths(&path).map(|directory| directory.join("bwrap"));
        let bwrap = candidates.find(|program| program.is_absolute() && program.is_file()).ok_or_else(|| {
            ProcessError::NoSandbox("install bubblewrap, or use `LocalProcesses::unconfined`".to_owned())
        })?;
        let bwrap = bwrap.to_string_lossy();
        let mut wrapped = vec![&bwrap, "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];
        if let Confinement::Scratch(directory) = confinement {
            wrapped.extend(["--bind", directory, directory]);
        }
        wrapped.extend(["--unshare-pid", "--die-with-parent", "--"]);
        let argv = wrapped.into_iter().map(str::to_owned).chain(argv.iter().cloned()).collect();
        Ok(Confined { argv, enforcement: Enforcement::Full })
    }

    async fn spawn(&self, argv: &[String], cwd: &str, env: &BTreeMap<String, String>) -> Result<Process, ProcessError> {
        let (program, arguments) = argv.split_first().ok_or_else(|| ProcessError::Spawn("no program".to_owned()))?;
        let inherited = std::env::vars_os().filter(|(name, _)| {
            let name = name.to_string_lossy().to_uppercase();
            !CREDENTIAL_WORDS.iter().any(|word| name.contains(word))
        });
        let mut command = Command::new(program);
        command.args(arguments).current_dir(cwd).env_clear().envs(inherited).envs(env);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        command.process_group(0);
        let mut root = command.spawn().map_err(|error| ProcessError::Spawn(format!("{program}: {error}")))?;
        let pipes = (root.stdin.take(), root.stdout.take(), root.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three were piped") };
        let (child, keeper) = Child::new();
        tokio::spawn(keep(Group { id: root.id(), root }, stderr, keeper));
        Ok(Process { stdin: Box::new(stdin), stdout: Box::new(stdout), child })
    }
}

async fn keep(mut group: Group, mut stderr: ChildStderr, keeper: Keeper) {
    let mut drain = std::pin::pin!(async {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
            keeper.push_stderr(&chunk[..length]);
        }
    });
    let mut end = std::pin::pin!(async {
        tokio::select! {
            _ = group.root.wait() => {}
            () = keeper.stop_requested() => {}
        }
        group.kill();
        group.root.wait().await
    });
    let status = tokio::select! {
        () = &mut drain => end.await,
        status = &mut end => {
            let _ = tokio::time::timeout(DRAIN_TIME, drain).await;
            status
        }
    };
    keeper.exited(status.map_or_else(|error| Exit::Failed(error.to_string()), exit_of));
}

fn exit_of(status: ExitStatus) -> Exit {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Exit::Signal(signal.to_string());
    }
    status.code().map_or_else(|| Exit::Failed(status.to_string()), Exit::Code)
}

/// A program and its process group, which are killed even if the runtime shuts down first.
struct Group {
    id: Option<u32>,
    root: tokio::process::Child,
}

impl Group {
    fn kill(&mut self) {
        // Only once, since the id may be given out again. Errors mean that nothing is left to kill.
        let Some(_id) = self.id.take() else { return };
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(nix::unistd::Pid::from_raw(_id.cast_signed()), nix::sys::signal::SIGKILL);
        let _ = self.root.start_kill();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}
