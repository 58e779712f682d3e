//! Redis's glob patterns: `*`, `?`, `[a-z]`, `[^a]` and `\` escapes.

/// Takes time in proportion to the two lengths multiplied, at worst: only the last `*` is retried.
pub(crate) fn matches(mut pattern: &[u8], mut text: &[u8]) -> bool {
    // Redis's loop never starts on an empty text, so there even `**` fails.
    if text.is_empty() {
        return pattern.is_empty();
    }
    let mut last_star = None;
    while let [byte, rest @ ..] = text {
        if let [b'*', after @ ..] = pattern {
            last_star = Some((after, rest));
            pattern = after;
        } else if let Some(after) = match_one(pattern, *byte) {
            (pattern, text) = (after, rest);
        } else if let Some((after, retry)) = last_star {
            (pattern, text) = (after, retry);
            last_star = Some((after, retry.get(1..).unwrap_or_default()));
        } else {
            return false;
        }
    }
    pattern.iter().all(|&byte| byte == b'*')
}

/// The rest of the pattern, if its first item accepts `byte`.
fn match_one(pattern: &[u8], byte: u8) -> Option<&[u8]> {
    match pattern {
        [] => None,
        [b'?', rest @ ..] => Some(rest),
        [b'[', b'^', class @ ..] => match_class(class, byte, false),
        [b'[', class @ ..] => match_class(class, byte, true),
        [b'\\', literal, rest @ ..] | [literal, rest @ ..] => (*literal == byte).then_some(rest),
    }
}

fn match_class(mut class: &[u8], byte: u8, wanted: bool) -> Option<&[u8]> {
    let mut found = false;
    loop {
        let (first, last, rest) = match class {
            [b'\\', literal, rest @ ..] => (literal, literal, rest),
            // An unclosed class ends with the pattern.
            [b']', rest @ ..] | rest @ [] => return (found == wanted).then_some(rest),
            [first, b'-', last, rest @ ..] => (first, last, rest),
            [literal, rest @ ..] => (literal, literal, rest),
        };
        // Redis compares C chars, which are signed on x86-64.
        let (first, last) = (first.cast_signed(), last.cast_signed());
        found |= (first.min(last)..=first.max(last)).contains(&byte.cast_signed());
        class = rest;
    }
}
