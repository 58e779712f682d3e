//! One setting's names, default and accepted values, read from `settings.txt`.
//!
//! A line there is `names;default;kind`. The names are the setting's own, then any alias. A leading
//! `*` marks a setting that acts here.

use std::sync::LazyLock;

use crate::number::parse_integer;

#[derive(Debug)]
pub struct Setting {
    names: &'static str,
    pub default: &'static str,
    /// A word, and what it needs: `integer 0 99`, `choice no yes`.
    kind: &'static str,
    pub effect: SettingEffect,
    pub(super) position: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingEffect {
    Acts,
    /// CONFIG GET gives back what was set, and nothing else changes.
    StoredOnly,
    /// Redis refuses CONFIG SET for it too.
    Fixed,
}

/// Each class of keyspace event that `A` stands for, then the others, in the order that Redis prints them.
const ALL_EVENTS: &str = "g$lshzxetdanoc";
const OTHER_EVENTS: &str = "KEmSTIV";

pub fn settings() -> &'static [Setting] {
    static SETTINGS: LazyLock<Vec<Setting>> =
        LazyLock::new(|| include_str!("settings.txt").lines().enumerate().map(Setting::parse).collect());
    &SETTINGS
}

pub fn find_setting(name: &[u8]) -> Option<&'static Setting> {
    settings().iter().find(|setting| setting.names().any(|known| name.eq_ignore_ascii_case(known.as_bytes())))
}

impl Setting {
    fn parse((position, line): (usize, &'static str)) -> Self {
        let mut columns = line.trim_start_matches('*').split(';');
        let [names, default, kind] = [(); 3].map(|()| columns.next().unwrap_or_default());
        let effect = match kind {
            "immutable" | "protected" => SettingEffect::Fixed,
            _ if line.starts_with('*') => SettingEffect::Acts,
            _ => SettingEffect::StoredOnly,
        };
        Self { names, default, kind, effect, position }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split(' ')
    }

    /// Why no value at all can be set.
    pub(crate) fn refusal(&self) -> Option<String> {
        (self.effect == SettingEffect::Fixed).then(|| format!("can't set {} config", self.kind))
    }

    /// The value as CONFIG GET will give it, or Redis's reason to refuse it.
    pub(crate) fn normalise(&self, value: &[u8]) -> Result<Vec<u8>, String> {
        let text = String::from_utf8_lossy(value);
        let (kind, details) = self.kind.split_once(' ').unwrap_or((self.kind, ""));
        let lower = text.to_ascii_lowercase();
        Ok(match kind {
            "boolean" if lower == "yes" || lower == "no" => lower,
            "boolean" => return Err("argument must be 'yes' or 'no'".into()),
            "integer" => within(
                parse_integer(value).ok_or("argument couldn't be parsed into an integer")?.into(),
                details,
            )?,
            "memory" => {
                within(parse_memory(&lower).ok_or("argument must be a memory value")?.into(), details)?
            }
            "choice" => (details.split(' ').find(|choice| choice.eq_ignore_ascii_case(&text)))
                .ok_or_else(|| {
                    format!("argument(s) must be one of the following: {}", details.replace(' ', ", "))
                })?
                .into(),
            "save" => save_points(&text).ok_or("Invalid save parameters")?,
            "events" => {
                event_classes(&text).ok_or("Invalid event class character. Use 'Ag$lshzxeKEtmdnocaSTIV'.")?
            }
            _ => return Ok(value.into()),
        }
        .into())
    }
}

fn within(number: i128, bounds: &str) -> Result<String, String> {
    let (least, most) = bounds.split_once(' ').expect("two bounds");
    let [least, most] = [least, most].map(|bound| match bound {
        "i32" => i32::MAX.into(),
        "i64" => i64::MAX.into(),
        "u64" => u64::MAX.into(),
        digits => i128::from(parse_integer(digits.as_bytes()).expect("a bound")),
    });
    if (least..=most).contains(&number) {
        Ok(number.to_string())
    } else {
        Err(format!("argument must be between {least} and {most} inclusive"))
    }
}

/// `5k` is 5,000 and `5kb` is 5,120. Like C, it saturates the digits and wraps the product.
fn parse_memory(text: &str) -> Option<u64> {
    let unit = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let factor: u64 = match unit {
        "" | "b" => 1,
        "k" => 1000,
        "m" => 1_000_000,
        "g" => 1_000_000_000,
        "kb" => 1 << 10,
        "mb" => 1 << 20,
        "gb" => 1 << 30,
        _ => return None,
    };
    let digits = text[..text.len() - unit.len()].bytes();
    let number =
        digits.fold(0_u64, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
    Some(number.wrapping_mul(factor))
}

/// Pairs of seconds and changes.
fn save_points(text: &str) -> Option<String> {
    let numbers = text.split(' ').filter(|_| !text.is_empty()).map(|word| word.parse::<i64>().ok());
    let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
    let (pairs, odd) = numbers.as_chunks();
    let is_valid = odd.is_empty() && pairs.iter().all(|&[seconds, changes]| seconds >= 1 && changes >= 0);
    is_valid.then(|| numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
}

fn event_classes(text: &str) -> Option<String> {
    const IN_A: &str = "g$lshzxetda";
    let known = || ALL_EVENTS.chars().chain(OTHER_EVENTS.chars());
    let has_all = text.contains('A') || IN_A.chars().all(|class| text.contains(class));
    let is_shown = |&class: &char| text.contains(class) && !(has_all && ALL_EVENTS.contains(class));
    let is_valid = text.chars().all(|class| class == 'A' || known().any(|known| known == class));
    is_valid.then(|| has_all.then_some('A').into_iter().chain(known().filter(is_shown)).collect())
}
