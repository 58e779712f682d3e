//! Node's test tools, and a browser for them to drive.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell;

const NEEDS_NODE: &str = "the tests need Node.js 20.19 or later, with npm. Install it from https://nodejs.org, \
                          or with `micromamba install -c conda-forge nodejs`";

/// Installs `web/package.json`'s tools unless they match the lock file.
pub fn node_tools() -> Result<()> {
    let version = shell::output("node", &["--version"]).context(NEEDS_NODE)?;
    let version: Vec<u32> = version.trim_start_matches('v').split('.').flat_map(str::parse).collect();
    ensure!(version >= vec![20, 19], NEEDS_NODE);
    let (wanted, receipt) = (fs::read("web/package-lock.json")?, "web/node_modules/.installed-from");
    if fs::read(receipt).ok().as_ref() != Some(&wanted) {
        shell::run(shell::installed("npm").context(NEEDS_NODE)?.arg("ci").current_dir("web"))
            .context("could not install the test tools. Run `npm ci` in web/")?;
        fs::write(receipt, wanted)?;
    }
    Ok(())
}

pub fn node_tool(name: &str) -> Result<Command> {
    node_tools()?;
    Ok(Command::new(which::which_in(name, Some(shell::root().join("web/node_modules/.bin")), shell::root())?))
}

/// The browser's path, or `None` for Playwright's own build.
pub fn chromium() -> Result<Option<PathBuf>> {
    let on_path = || {
        ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| which::which(name).ok())
    };
    if on_path().is_none()
        && shell::output("id", &["-u"]).as_deref() == Some("0")
        && let Err(error) = install_from_debian()
    {
        eprintln!("No Chromium from the system's packages ({error}). Trying Playwright's.");
    }
    if let Some(path) = on_path() {
        return Ok(Some(path));
    }
    shell::run(node_tool("playwright")?.args(["install", "chromium"])).context(
        "the tests need Chromium on PATH. On Debian, run `sudo apt-get install chromium fonts-noto-cjk`",
    )?;
    Ok(None)
}

fn install_from_debian() -> Result<()> {
    let apt = || shell::installed("apt-get").context("no apt-get");
    shell::run(apt()?.args(["update", "-qq"]))?;
    let packages = ["install", "-qq", "--yes", "--no-install-recommends", "chromium", "fonts-noto-cjk"];
    shell::run(apt()?.args(packages).env("DEBIAN_FRONTEND", "noninteractive"))
}
