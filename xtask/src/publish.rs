//! `dist/`: the site for a static host, with its service worker, and the same as one file.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use base64::prelude::*;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use sha2::{Digest, Sha256};

use crate::build::{SITE, UNPACKER, minified, minified_styles, remove, sorted_entries};

const ONE_FILE: &str = "quicklist-playground.html";

/// A path under [`SITE`], and its bytes.
type File = (String, Vec<u8>);

pub fn write_dist() -> Result<()> {
    let (page, files) = (with_public_address(fs::read_to_string("index.html")?)?, read_folder("")?);
    let page: String = page.split_inclusive('\n').map(|line| line.trim_start_matches(' ')).collect();
    let archive = archive(&files);
    // Named after its contents, so that no cache can give a page the files of another release.
    let digest = Sha256::new().chain_update(&page).chain_update(&archive).finalize();
    let folder: String = digest[..6].iter().fold("site-".into(), |name, byte| format!("{name}{byte:02x}"));

    remove("dist")?;
    fs::create_dir_all(format!("dist/{folder}/lang"))?;
    for (name, bytes) in &files {
        fs::write(format!("dist/{folder}/{name}"), bytes)?;
    }
    fs::write("dist/index.html", page.replace(SITE, &folder).replacen("<html", "<html data-hosted", 1))?;
    fs::copy("LICENSE", "dist/LICENSE")?;
    let names: Vec<&String> = files.iter().map(|(name, _)| name).collect();
    let worker = minified(&fs::read_to_string("web/worker/offline.js")?)?;
    fs::write("dist/offline.js", format!("const FOLDER={folder:?},FILES={names:?};{worker}"))?;

    let one_file = one_file(&page, &archive)?;
    Ok(fs::write(format!("dist/{ONE_FILE}"), one_file)?)
}

/// Links that the page makes point there, wherever it was opened from.
fn with_public_address(page: String) -> Result<String> {
    let Ok(address) = std::env::var("QUICKLIST_ADDRESS") else { return Ok(page) };
    ensure!(
        (address.starts_with("https://") || address.starts_with("http://")) && !address.contains([' ', '"']),
        "QUICKLIST_ADDRESS must be an address such as https://example.org/playground/"
    );
    Ok(page.replacen("<html", &format!("<html data-address=\"{}\"", address.replace('&', "&amp;")), 1))
}

/// Without the type declarations.
fn read_folder(prefix: &str) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for path in sorted_entries(Path::new(SITE).join(prefix))? {
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            files.extend(read_folder(&format!("{name}/"))?);
        } else if path.extension().is_none_or(|extension| extension != "ts") {
            files.push((name, fs::read(path)?));
        }
    }
    Ok(files)
}

/// A line of JSON with each file's name and length, then the files. `web/unpack.js` reads it.
fn archive(files: &[File]) -> Vec<u8> {
    let index: Vec<String> =
        files.iter().map(|(name, bytes)| format!("[{name:?},{}]", bytes.len())).collect();
    let index = format!("[{}]\n", index.join(","));
    index.bytes().chain(files.iter().flat_map(|(_, bytes)| bytes).copied()).collect()
}

/// It is UTF-16, in which [`as_text`] adds 0.3% to the packed files, where base64 would add a third.
fn one_file(page: &str, archive: &[u8]) -> Result<Vec<u8>> {
    // A phone must find room for the whole dictionary.
    let options = LzmaOptions { dict_size: 1 << 22, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(9) };
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(archive.len() as u64))?;
    packer.write_all(archive)?;
    let holder = |id: &str, bytes: &[u8]| {
        format!(
            "<script type=\"text/plain\" id=\"{id}\" data-bytes=\"{}\">{}</script>",
            bytes.len(),
            as_text(bytes)
        )
    };
    let packed = holder("unpacker", &fs::read(format!("{UNPACKER}/unpacker_bg.wasm"))?)
        + &holder("packed", &packer.finish()?);
    // The glue stands where the script imports it.
    let (glue, script) =
        (fs::read_to_string(format!("{UNPACKER}/unpacker.js"))?, fs::read_to_string("web/unpack.js")?);
    let script: String = script
        .split_inclusive('\n')
        .map(|line| if line.starts_with("import ") { &glue } else { line })
        .collect();
    let script = minified(&script)?;
    // Enough for the splash, until the rest is unpacked.
    let style = minified_styles(&fs::read_to_string("web/styles/1-base.css")?)?;
    let icon = format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(fs::read("web/icon.svg")?));
    let allowed = |text: &str| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)));

    let page = page.replace(&format!("{SITE}/icon.svg"), &icon);
    let page: String = page.split_inclusive('\n').filter(|line| !line.contains(SITE)).collect();
    let page = page
        .replace("<meta charset=\"utf-8\" />", "")
        .replace("script-src 'self'", &format!("script-src blob: {}", allowed(&script)))
        .replace("style-src 'self'", &format!("style-src blob: {}", allowed(&style)))
        .replace("connect-src 'self'", "connect-src blob:")
        .replace(
            "</head>",
            &format!("<style>{style}</style><!--\n{}--></head>", fs::read_to_string("LICENSE")?),
        )
        .replace("</body>", &format!("{packed}<script type=\"module\">{script}</script></body>"));
    Ok(format!("\u{feff}{page}").encode_utf16().flat_map(u16::to_le_bytes).collect())
}

/// The bytes as digits in base 63,216: the characters from U+0100 to U+FFEF, without the surrogates.
/// A small running number takes each byte in and gives a digit off, so `web/unpack.js` undoes it from the end.
fn as_text(bytes: &[u8]) -> String {
    const BASE: u64 = 63_216;
    let (mut number, mut digits) = (1 << 24, Vec::new());
    for &byte in bytes.iter().rev() {
        if number >= BASE << 16 {
            digits.push(number % BASE);
            number /= BASE;
        }
        number = number << 8 | u64::from(byte);
    }
    digits.extend([number % BASE, number / BASE % BASE, number / BASE / BASE]);
    let character = |digit: &u64| {
        char::from_u32(u32::try_from(digit + if *digit < 0xd700 { 0x100 } else { 0x900 }).ok()?)
    };
    digits.iter().rev().filter_map(character).collect()
}
