//! The two wasm files, and the site around the page's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::setup::WasmToolchain;
use crate::shell;

/// All that `index.html` loads. The same path serves from the repository's root and from `dist/`.
const SITE: &str = "pkg/site";

pub fn site() -> Result<()> {
    wasm("quicklist-web", "page", "-Oz", Path::new(SITE))?;
    languages()?;
    let styles = sorted_entries("web/styles")?.into_iter().map(fs::read_to_string);
    fs::write(format!("{SITE}/style.css"), styles.collect::<Result<String, _>>()?)?;
    for name in ["loader.js", "icon.svg"] {
        fs::copy(format!("web/{name}"), format!("{SITE}/{name}"))?;
    }

    remove("dist")?;
    copy_for_users(Path::new(SITE), &Path::new("dist").join(SITE))?;
    for name in ["index.html", "LICENSE"] {
        fs::copy(name, format!("dist/{name}"))?;
    }
    Ok(())
}

pub fn npm_engine() -> Result<()> {
    wasm("quicklist-npm", "npm", "-O3", Path::new("pkg/wasm"))
}

fn languages() -> Result<()> {
    let folder = format!("{SITE}/lang");
    remove(&folder)?;
    let compiler =
        ["run", "--quiet", "--locked", "--package", "quicklist-tutorials", "--features", "compile"];
    shell::run(shell::cargo().args(compiler).args(["--", "tutorials", &folder]))?;
    let packs = sorted_entries(&folder)?;
    let codes: Vec<_> = packs.iter().filter_map(|pack| pack.file_stem()).collect();
    Ok(fs::write(format!("{SITE}/languages.js"), format!("export const languages = {codes:?};\n"))?)
}

/// Writes `<profile>.js` and `<profile>_bg.wasm` to `out`.
fn wasm(package: &str, profile: &str, optimisation: &str, out: &Path) -> Result<()> {
    let toolchain = WasmToolchain::find_or_install()?;
    // Its own folder, or two toolchains would rebuild each other's work.
    let target = shell::target("wasm");
    let mut cargo = toolchain.program("cargo")?.context("no cargo on PATH")?;
    cargo.args([
        "build",
        "--locked",
        "--package",
        package,
        "--profile",
        profile,
        "--target",
        WasmToolchain::TARGET,
    ]);
    shell::run(cargo.env("CARGO_TARGET_DIR", &target))?;

    let built = target.join(WasmToolchain::TARGET).join(profile).join(package.replace('-', "_") + ".wasm");
    let (module, receipt) = (out.join(format!("{profile}_bg.wasm")), built.with_extension("bound"));
    if module.exists()
        && receipt.exists()
        && receipt.metadata()?.modified()? > built.metadata()?.modified()?
    {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&built).out_name(profile).web(true)?.omit_default_module_path(false).typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(out)?;
    match toolchain.program("wasm-opt")? {
        Some(mut optimiser) => {
            // What rustc emits by default, and no more, so that older phones can still load it.
            let features = [
                "bulk-memory",
                "multivalue",
                "mutable-globals",
                "nontrapping-float-to-int",
                "reference-types",
                "sign-ext",
            ];
            optimiser.args(features.map(|feature| format!("--enable-{feature}")));
            shell::run(optimiser.arg(optimisation).arg(&module).arg("-o").arg(&module))?;
        }
        None => {
            eprintln!("wasm-opt is not on PATH, so the wasm stays a little larger. It comes with Binaryen.")
        }
    }
    Ok(fs::write(receipt, "")?)
}

fn sorted_entries(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Leaves out the type declarations, which no browser loads.
fn copy_for_users(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for path in sorted_entries(from)? {
        let copy = to.join(path.strip_prefix(from)?);
        if path.is_dir() {
            copy_for_users(&path, &copy)?;
        } else if path.extension().is_none_or(|extension| extension != "ts") {
            fs::copy(path, copy)?;
        }
    }
    Ok(())
}

fn remove(folder: &str) -> Result<()> {
    if Path::new(folder).exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}
