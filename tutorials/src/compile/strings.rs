//! `strings/<language>.toml`: one string for each [`Text`].

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use strum::VariantNames;

use crate::{Pack, Text};

pub(super) fn parse(source: &str) -> Result<Vec<String>> {
    let mut table: BTreeMap<String, String> = toml::from_str(source)?;
    let take = |name: &&str| {
        table.remove(*name).filter(|text| !text.is_empty()).with_context(|| format!("`{name}` is missing"))
    };
    let strings = Text::VARIANTS.iter().map(take).collect::<Result<_>>()?;
    if let Some(name) = table.keys().next() {
        bail!("`{name}` is not a string that the page uses");
    }
    Ok(strings)
}

pub(super) fn check_placeholders(strings: Vec<String>, reference: &[String]) -> Result<Vec<String>> {
    for ((name, text), model) in Text::VARIANTS.iter().zip(&strings).zip(reference) {
        let wanted = placeholders(model);
        ensure!(wanted.len() <= 1, "`{name}` may have one placeholder at most");
        ensure!(placeholders(text) == wanted, "`{name}` must have the placeholders {wanted:?}");
    }
    Ok(strings)
}

fn placeholders(text: &str) -> Vec<&str> {
    text.split('{').skip(1).map(|rest| rest.split_once('}').map_or(rest, |(name, _)| name)).collect()
}

/// Those that `index.html` names for the loader, which must speak before a pack has come.
pub(super) fn for_loader(page: &str, pack: &Pack) -> Result<BTreeMap<String, String>> {
    let names = ["data-says=\"", "data-named=\""].into_iter().flat_map(|start| page.split(start).skip(1));
    let with_text = |(name, _): (&str, &str)| {
        let text = pack.text_named(name).with_context(|| format!("index.html's `{name}` is not a string"))?;
        Ok((name.into(), text.into()))
    };
    names.filter_map(|rest| rest.split_once('"')).map(with_text).collect()
}
