//! The wasm for the page and for npm, and the site around the page's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::setup::WasmToolchain;
use crate::{publish, shell};

/// All that `index.html` loads.
pub const SITE: &str = "pkg/site";
pub const UNPACKER: &str = "pkg/wasm/unpacker";

pub fn site() -> Result<()> {
    page_wasm()?;
    unpacker()?;
    languages()?;
    let styles = sorted_entries("web/styles")?.into_iter().map(fs::read_to_string);
    fs::write(format!("{SITE}/style.css"), minified_styles(&styles.collect::<Result<String, _>>()?)?)?;
    write_script("loader.js", &fs::read_to_string("web/loader.js")?)?;
    fs::copy("web/icon.svg", format!("{SITE}/icon.svg"))?;
    publish::write_dist()
}

fn languages() -> Result<()> {
    let folder = format!("{SITE}/lang");
    remove(&folder)?;
    let compiler =
        ["run", "--quiet", "--locked", "--package", "quicklist-tutorials", "--features", "compile"];
    shell::run(shell::cargo().args(compiler).args(["--", "tutorials", &folder]))?;
    let list = format!("{folder}/apart.txt");
    let apart = fs::read_to_string(&list)?;
    fs::remove_file(list)?;
    let packs = sorted_entries(&folder)?;
    let codes: Vec<_> = packs
        .iter()
        .filter_map(|pack| pack.file_stem()?.to_str())
        .filter(|code| !code.contains('.'))
        .collect();
    Ok(fs::write(
        format!("{SITE}/languages.js"),
        format!(
            "export const languages = {codes:?};\nexport const lessonsApart = new Set({:?});\n",
            apart.lines().collect::<Vec<_>>()
        ),
    )?)
}

fn page_wasm() -> Result<()> {
    let module = format!("{SITE}/page_bg.wasm");
    build_if_stale("quicklist-web", "page", &module, |toolchain, bindgen| {
        bindgen.generate(SITE)?;
        write_script("page.js", &fs::read_to_string(format!("{SITE}/page.js"))?)?;
        optimise(toolchain, &module)
    })
}

fn unpacker() -> Result<()> {
    let module = format!("{UNPACKER}/unpacker_bg.wasm");
    build_if_stale("quicklist-unpacker", "page", &module, |toolchain, bindgen| {
        bindgen.out_name("unpacker").generate(UNPACKER)?;
        optimise(toolchain, &module)
    })
}

fn write_script(name: &str, source: &str) -> Result<()> {
    Ok(fs::write(format!("{SITE}/{name}"), minified(source)?)?)
}

pub fn minified_styles(styles: &str) -> Result<String> {
    Ok(minifier::css::minify(styles).map_err(anyhow::Error::msg)?.to_string())
}

pub fn minified(script: &str) -> Result<String> {
    Ok(minifier::js::minify(script).map_err(anyhow::Error::msg)?.to_string())
}

pub fn npm_engine() -> Result<()> {
    let module = "pkg/wasm/npm_bg.wasm";
    build_if_stale("quicklist-npm", "npm", module, |toolchain, bindgen| {
        bindgen.omit_default_module_path(false).generate("pkg/wasm")?;
        optimise(toolchain, module)
    })
}

/// Compiles a package, and calls `finish` unless `result` was made from the same output by the same xtask.
fn build_if_stale(
    package: &str,
    profile: &str,
    result: &str,
    finish: impl FnOnce(&WasmToolchain, &mut Bindgen) -> Result<()>,
) -> Result<()> {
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
    // A panic's place would otherwise name the builder's own folders.
    let registry = home::cargo_home()?.join("registry").join("src");
    let sources = sorted_entries(&registry).unwrap_or_default();
    let remaps: Vec<_> =
        sources.iter().map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect();
    shell::run(cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_ENCODED_RUSTFLAGS", remaps.join("\x1f")))?;

    let built = target.join(WasmToolchain::TARGET).join(profile).join(package.replace('-', "_") + ".wasm");
    let receipt = built.with_extension("bound");
    let changed_at = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if Path::new(result).exists()
        && changed_at(&receipt) > changed_at(&built).max(changed_at(&std::env::current_exe()?))
    {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&built).out_name(profile).web(true)?.typescript(true);
    finish(&toolchain, bindgen.remove_name_section(true).remove_producers_section(true))?;
    Ok(fs::write(receipt, "")?)
}

fn optimise(toolchain: &WasmToolchain, module: &str) -> Result<()> {
    // What rustc emits by default, and no more, so that older phones can still load it.
    const FEATURES: &str =
        "bulk-memory multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext";
    let Some(mut optimiser) = toolchain.program("wasm-opt")? else {
        eprintln!("wasm-opt is not on PATH, so the wasm stays larger. It comes with Binaryen.");
        return Ok(());
    };
    optimiser.args(FEATURES.split(' ').map(|feature| format!("--enable-{feature}")));
    shell::run(optimiser.args(["-Oz", module, "-o", module]))
}

pub fn sorted_entries(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub fn remove(folder: &str) -> Result<()> {
    if Path::new(folder).exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}
