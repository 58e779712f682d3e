//! The wasm for the page and for npm, and the site around the page's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::setup::WasmToolchain;
use crate::{publish, shell, split};

/// All that `index.html` loads.
pub const SITE: &str = "pkg/site";
pub const UNPACKER: &str = "pkg/wasm/unpacker";

/// Rust's stack lies below its data, and never gets down to the first kilobyte.
const SMALLEST: [&str; 4] = ["--low-memory-unused", "--flatten", "--rereloop", "-Oz"];

pub fn site() -> Result<()> {
    page_wasm()?;
    unpacker()?;
    languages()?;
    for (folder, name) in [("web/styles", "style.css"), ("web/styles/later", "later.css")] {
        let files = sorted_entries(folder)?.into_iter().filter(|path| path.is_file());
        fs::write(
            format!("{SITE}/{name}"),
            minified_styles(&files.map(fs::read_to_string).collect::<Result<String, _>>()?)?,
        )?;
    }
    for name in ["loader.js", "wasm.js"] {
        write_script(name, &fs::read_to_string(format!("web/{name}"))?)?;
    }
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

/// Writes the glue, `page_bg.wasm`, and two more wasm files with what a first reply does not need.
fn page_wasm() -> Result<()> {
    let files = ["bg", "rest", "last"].map(|name| format!("{SITE}/page_{name}.wasm"));
    build_if_stale("quicklist-web", "page", &files[2], |toolchain, built, bindgen| {
        let (plans, can_split) =
            (split::plan(&fs::read(built)?)?, binaryen(toolchain, "wasm-split")?.is_some());
        // The loader makes the instance itself, to give it the stand-ins for the later functions.
        let mut output = bindgen.bundler(true)?.demangle(false).generate_output()?;
        let later = split::name_functions(output.wasm_mut(), &plans);
        let [rest, last] = plans.each_ref().map(|plan| if can_split { &plan.constants[..] } else { &[] });
        let constants = [
            split::take_constants(output.wasm_mut(), rest, last)?,
            split::take_constants(output.wasm_mut(), last, &[])?,
        ];
        for section in ["linking", "reloc.CODE", "reloc.DATA"] {
            output.wasm_mut().customs.remove_raw(section);
        }
        let imports = split::shorten_imports(output.wasm_mut());
        output.emit(SITE)?;
        let glue = fs::read_to_string(format!("{SITE}/page_bg.js"))?;
        let rename = |glue: String, (old, new): &(String, String)| {
            glue.replace(&format!("function {old}("), &format!("function {new}("))
        };
        write_script("page_bg.js", &imports.iter().fold(glue, rename))?;
        fs::remove_file(format!("{SITE}/page.js"))?;
        let types = fs::read_to_string(format!("{SITE}/page.d.ts"))?;
        let setter = "export function __wbg_set_wasm(exports: WebAssembly.Exports): void;\n";
        fs::write(format!("{SITE}/page_bg.d.ts"), types + setter)?;
        if !can_split {
            return files[1..]
                .iter()
                .try_for_each(|file| Ok(fs::write(file, walrus::Module::default().emit_wasm())?));
        }
        for ((pair, names), constants) in files.windows(2).zip(later).zip(constants) {
            let (mut module, symbols) = split_off(toolchain, &pair[0], &pair[1], &names)?;
            split::restore_names(&mut module, &symbols);
            split::add_constants(&mut module, constants)?;
            module.emit_wasm_file(&pair[1])?;
        }
        files.iter().try_for_each(|module| optimise_for_gzip(toolchain, &SMALLEST, module))
    })
}

/// Moves the named functions to a new file. Gives that, and the list of its functions' names.
fn split_off(
    toolchain: &WasmToolchain,
    from: &str,
    to: &str,
    names: &[String],
) -> Result<(walrus::Module, String)> {
    let (list, mut splitter) =
        (shell::target("later-functions.txt"), binaryen(toolchain, "wasm-split")?.context("no wasm-split")?);
    fs::write(&list, names.join("\n"))?;
    splitter.arg(format!("--split-funcs=@{}", list.display()));
    shell::run(splitter.args([
        "--symbolmap",
        "--placeholder-namespace=placeholder",
        from,
        "-o1",
        from,
        "-o2",
        to,
    ]))?;
    let symbols = fs::read_to_string(format!("{to}.symbols"))?;
    [from, to].iter().try_for_each(|file| fs::remove_file(format!("{file}.symbols")))?;
    Ok((walrus::ModuleConfig::new().generate_producers_section(false).parse_file(to)?, symbols))
}

fn unpacker() -> Result<()> {
    let module = format!("{UNPACKER}/unpacker_bg.wasm");
    build_if_stale("quicklist-unpacker", "page", &module, |toolchain, _, bindgen| {
        bindgen.out_name("unpacker").web(true)?.remove_name_section(true).generate(UNPACKER)?;
        optimise(toolchain, &["-Oz"], &module)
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
    build_if_stale("quicklist-npm", "npm", module, |toolchain, _, bindgen| {
        bindgen.web(true)?.omit_default_module_path(false).remove_name_section(true).generate("pkg/wasm")?;
        optimise_for_gzip(toolchain, &["-Oz"], module)
    })
}

/// Compiles a package, and calls `finish` unless `result` was made from the same output by the same xtask.
fn build_if_stale(
    package: &str,
    profile: &str,
    result: &str,
    finish: impl FnOnce(&WasmToolchain, &Path, &mut Bindgen) -> Result<()>,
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
    finish(
        &toolchain,
        &built,
        Bindgen::new().input_path(&built).out_name(profile).typescript(true).remove_producers_section(true),
    )?;
    Ok(fs::write(receipt, "")?)
}

/// Runs the passes, and then puts alike functions side by side.
fn optimise_for_gzip(toolchain: &WasmToolchain, passes: &[&str], module: &str) -> Result<()> {
    optimise(toolchain, passes, module)?;
    fs::write(module, split::name_by_likeness(&fs::read(module)?)?)?;
    optimise(toolchain, &["-Oz", "--reorder-functions-by-name"], module)
}

fn optimise(toolchain: &WasmToolchain, passes: &[&str], module: &str) -> Result<()> {
    binaryen(toolchain, "wasm-opt")?
        .map_or(Ok(()), |mut optimiser| shell::run(optimiser.args(passes).args([module, "-o", module])))
}

/// One of Binaryen's programs, if it is there.
fn binaryen(toolchain: &WasmToolchain, name: &str) -> Result<Option<Command>> {
    // What rustc emits by default, and no more, so that older phones can still load it.
    const FEATURES: &str =
        "bulk-memory multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext";
    let Some(mut program) = toolchain.program(name)? else {
        eprintln!("{name} is not on PATH, so the wasm stays larger. It comes with Binaryen.");
        return Ok(None);
    };
    program.args(FEATURES.split(' ').map(|feature| format!("--enable-{feature}")));
    Ok(Some(program))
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
