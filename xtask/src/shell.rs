//! Running other programs.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask/ is in the workspace")
}

pub fn target(name: &str) -> PathBuf {
    root().join("target").join(name)
}

pub fn cargo() -> Command {
    Command::new("cargo")
}

/// It takes only the cores that other work leaves, where the system can tell it to.
pub fn cargo_in_idle_time() -> Command {
    let Some(mut nice) = installed("nice") else { return cargo() };
    nice.args(["-n", "19", "cargo"]);
    nice
}

/// The program is looked up first, because on Windows npm is a `.cmd` file.
pub fn installed(program: &str) -> Option<Command> {
    which::which(program).ok().map(Command::new)
}

pub fn run(command: &mut Command) -> Result<()> {
    capture(command.stdin(Stdio::inherit()).stdout(Stdio::inherit())).map(drop)
}

/// Runs a program that must succeed, and gives what it prints.
pub fn capture(command: &mut Command) -> Result<String> {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    let line = words.join(" ");
    eprintln!("$ {line}");
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("could not start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// What a program prints, or `None` if it is missing or fails.
pub fn output(program: &str, args: &[&str]) -> Option<String> {
    let output = installed(program)?.args(args).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

pub fn prepend_path(command: &mut Command, folders: &[PathBuf]) -> Result<()> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    command.env("PATH", env::join_paths(folders.iter().cloned().chain(env::split_paths(&inherited)))?);
    Ok(())
}
