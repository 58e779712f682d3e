//! A Rust toolchain that can build wasm. The one that builds the xtask often cannot.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use wait_timeout::ChildExt;

use super::conda;
use crate::shell;

/// With no route to its server, rustup can hang.
const RUSTUP_TIME_LIMIT: Duration = Duration::from_secs(180);

pub struct WasmToolchain {
    /// Searched before PATH. Empty for the machine's own toolchain.
    folders: Vec<PathBuf>,
}

impl WasmToolchain {
    pub const TARGET: &str = "wasm32-unknown-unknown";

    pub fn find_or_install() -> Result<Self> {
        let libraries = shell::output("rustc", &["--print", "target-libdir", "--target", Self::TARGET]);
        if libraries.is_some_and(|folder| Path::new(&folder).exists()) {
            return Ok(Self { folders: Vec::new() });
        }
        match conda::environment("wasm", "environment.yml") {
            Ok(folders) => return Ok(Self { folders }),
            Err(error) => eprintln!("No wasm toolchain from conda-forge ({error}). Trying rustup."),
        }
        rustup(&["target", "add", Self::TARGET])?;
        Ok(Self { folders: Vec::new() })
    }

    /// `None` if neither the toolchain nor PATH has the program.
    pub fn program(&self, name: &str) -> Result<Option<Command>> {
        let own = self.folders.iter().find_map(|folder| which::which_in(name, Some(folder), folder).ok());
        let Some(mut command) = own.map(Command::new).or_else(|| shell::installed(name)) else {
            return Ok(None);
        };
        shell::prepend_path(&mut command, &self.folders)?;
        Ok(Some(command))
    }
}

pub fn rustup(args: &[&str]) -> Result<()> {
    let advice = format!(
        "could not install `{}`. Run `rustup {}`, then try again",
        args[args.len() - 1],
        args.join(" ")
    );
    eprintln!("$ rustup {}", args.join(" "));
    let mut child = Command::new("rustup").args(args).spawn().context(advice.clone())?;
    match child.wait_timeout(RUSTUP_TIME_LIMIT)? {
        Some(status) if status.success() => return Ok(()),
        Some(_) => {}
        None => child.kill()?,
    }
    bail!(advice)
}
