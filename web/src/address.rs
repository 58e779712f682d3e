//! Where links point, and who can open them.

use playground::App;
use tutorials::Text;
use web_sys::Url;

use crate::dom;

/// The teacher's choice, or else the build's.
pub fn public(app: &App) -> Option<String> {
    app.public_address()
        .and_then(|typed| cleaned(&typed))
        .or_else(|| cleaned(&dom::root().get("data-address")))
}

fn own() -> Option<Url> {
    Url::new(&dom::window().location().href().ok()?).ok()
}

/// With no fragment, and no password.
fn bare(url: &Url) -> String {
    url.set_hash("");
    url.set_username("");
    url.set_password("");
    url.href()
}

/// People leave the scheme out.
fn cleaned(typed: &str) -> Option<String> {
    let scheme = if typed.contains("://") { "" } else { "https://" };
    let url = Url::new(&format!("{scheme}{}", typed.trim())).ok().filter(|_| !typed.trim().contains(' '))?;
    matches!(url.protocol().as_str(), "http:" | "https:").then(|| bare(&url))
}

/// What the teacher typed. An empty one takes their choice back.
pub fn read(typed: &str) -> Result<String, Text> {
    cleaned(typed).or(typed.trim().is_empty().then(String::new)).ok_or(Text::BadAddress)
}

/// All of a link before its `#`.
pub fn base(app: &App) -> String {
    public(app).or_else(|| own().as_ref().map(bare)).unwrap_or_default()
}

/// Nobody else can load it.
pub fn is_private(base: &str) -> bool {
    let is_loopback =
        |host: &str| matches!(host, "" | "localhost" | "[::1]" | "0.0.0.0") || host.starts_with("127.");
    Url::new(base).is_ok_and(|url| url.protocol() == "file:" || is_loopback(&url.hostname()))
}
