//! The lists in `docs/commands.md` come from the engine's tables. `UPDATE_DOCS=1` rewrites them.

use std::fmt::Write;

use engine::{Command, SettingEffect, commands, settings};

const MARK: &str = "<!-- Generated from here on by conformance/tests/conformance/manual.rs. -->\n";

fn generated() -> Result<String, std::fmt::Error> {
    let mut page = String::from(MARK);
    writeln!(page, "\n## Settings\n")?;
    let effects = [
        (SettingEffect::Acts, "These act as in Redis"),
        (SettingEffect::StoredOnly, "These are checked and stored, and change nothing here"),
        (SettingEffect::Fixed, "These read as Redis's defaults, and cannot be set, as in Redis"),
    ];
    for (effect, heading) in effects {
        let names =
            settings().iter().filter(|setting| setting.effect == effect).flat_map(|setting| setting.names());
        writeln!(
            page,
            "**{heading}:** {}.\n",
            names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
        )?;
    }
    let count = commands().iter().filter(|command| command.name_words() == 1).count();
    writeln!(page, "## Every command\n\nThere are {count}, not counting subcommands.")?;
    for group in commands().chunk_by(|left, right| left.group == right.group) {
        writeln!(page, "\n### `@{}`\n\n| Syntax | Since Redis |\n|---|---|", group[0].group.name())?;
        let can_run = |command: &&Command| command.subcommands().is_empty() || command.arity == -1;
        for command in group.iter().filter(can_run) {
            writeln!(page, "| `{}` | {} |", command.usage().replace('|', "\\|"), command.since)?;
        }
    }
    Ok(page)
}

#[test]
fn the_manual_lists_what_the_engine_has() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/commands.md");
    let page = std::fs::read_to_string(path).unwrap();
    let wanted = page.split_once(MARK).unwrap().0.to_string() + &generated().unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(page == wanted, "docs/commands.md is stale: run this test with UPDATE_DOCS=1");
}
