//! `compile-tutorials SOURCES OUT` writes `OUT/<language>.bin`.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [sources, out] = &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: compile-tutorials SOURCES OUT");
    };
    fs::create_dir_all(out)?;
    for pack in quicklist_tutorials::compile::compile(sources)? {
        fs::write(out.join(format!("{}.bin", pack.code)), postcard::to_stdvec(&pack)?)?;
    }
    Ok(())
}
