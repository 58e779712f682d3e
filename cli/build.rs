//! Compiles the languages, so that `quicklist run` can explain itself in each.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> anyhow::Result<()> {
    let (sources, out) = (Path::new("../tutorials"), PathBuf::from(env::var("OUT_DIR")?));
    for folder in ["strings", "lessons", "reference", "guide"] {
        println!("cargo::rerun-if-changed={}", sources.join(folder).display());
    }
    let rows =
        tutorials::compile::write(sources, &out)?.into_iter().map(|tutorials::Pack { code, .. }| {
            format!(r#"("{code}", include_bytes!("{code}.bin"), include_bytes!("{code}.help.bin")),"#)
        });
    Ok(fs::write(out.join("languages.rs"), format!("&[{}]", rows.collect::<String>()))?)
}
