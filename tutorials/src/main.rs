//! `compile-tutorials SOURCES PAGE OUT` writes each language's files to `OUT`, and prints the loader's strings.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};
use quicklist_tutorials::compile;

fn main() -> Result<()> {
    let [sources, page, out] = &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: compile-tutorials SOURCES PAGE OUT");
    };
    let packs = compile::write(sources, out)?;
    println!("{}", compile::loader_strings(&fs::read_to_string(page)?, &packs)?);
    Ok(())
}
