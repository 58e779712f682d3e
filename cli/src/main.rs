//! The `quicklist` program.

mod check;
mod run;
mod server;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::UNIX_EPOCH;

use clap::Parser;
use engine::Millis;

/// Stored values and long replies are many small allocations, which the system's allocator makes slowly.
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The Quicklist Playground's Redis engine, without a browser
#[derive(Parser)]
#[command(version)]
enum Task {
    /// Serve the engine to Redis clients, on loopback only. The data is kept in memory only
    Server(server::Options),
    /// Run a file of commands, read as the prompt reads a paste. Replies go to standard output, and notes to standard error
    Run(run::Options),
    /// Run `.redis` transcripts, and report each printed reply that is not the true one
    Check {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Check { files } => return check::run(&files),
        Task::Run(options) => run::run(&options),
        Task::Server(options) => server::run(&options).map(|never| match never {}),
    };
    outcome.inspect_err(|error| eprintln!("{error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// A reader such as `head` may leave early, and that changes no outcome.
fn say(line: fmt::Arguments) -> io::Result<()> {
    writeln!(io::stdout(), "{line}").or_else(unless_reader_left)
}

fn unless_reader_left(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

fn now() -> Millis {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis().try_into().unwrap_or(Millis::MAX)
}
