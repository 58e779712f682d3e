//! What an article prints around its commands: prompts, line numbers, comments, labels and output.

use crate::spelling::is_unseen;
use crate::typed::{is_command_name, is_count};

/// What a code block's language is called, on the line above it.
const LABELS: [&str; 9] =
    ["text", "plaintext", "bash", "sh", "shell", "console", "redis", "redis-cli", "terminal"];

pub fn trim_start(line: &str) -> &str {
    line.trim_start_matches(|character| character == ' ' || is_unseen(character))
}

/// A number at the start, and what follows it.
pub fn leading_number(line: &str) -> Option<(u32, &str)> {
    let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Some((number.parse().ok().filter(|_| is_count(number.as_bytes()))?, trim_start(rest)))
}

/// What follows `>`, `redis>` or `127.0.0.1:6379[1](TX)>`.
pub fn after_prompt(line: &str) -> Option<&str> {
    let (prompt, rest) = line.split_once(['>', '＞'])?;
    // Old versions print their name before the address.
    let address = prompt
        .strip_prefix("redis ")
        .unwrap_or(prompt)
        .trim_end_matches(repl::SUBSCRIBED_MODE)
        .trim_end_matches("(TX)");
    let is_plain = address.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".:-_/[]".contains(&byte));
    let has_port = address.rsplit_once(':').is_some_and(|(_, port)| is_count(port.as_bytes()));
    let is_named = ["", "redis", "redis-cli", "valkey"].contains(&address);
    (is_plain && (is_named || has_port || address.ends_with(']'))).then(|| trim_start(rest))
}

/// What follows `$` or `me@laptop:~$`.
pub fn after_shell_prompt(line: &str) -> Option<&str> {
    let (prompt, rest) = line.split_once(' ')?;
    prompt.ends_with(['$', '%']).then(|| trim_start(rest))
}

/// The arguments of `redis-cli`, if the line runs it.
pub fn after_client(line: &str) -> Option<&str> {
    let line = after_shell_prompt(line).unwrap_or(line);
    let (program, rest) = line.split_once(char::is_whitespace)?;
    matches!(program.rsplit(['/', '\\']).next()?, "redis-cli" | "redis-cli.exe" | "valkey-cli")
        .then(|| trim_start(rest))
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '＃']) || line.starts_with("//")
}

pub fn is_label(line: &str) -> bool {
    line.starts_with("```") || LABELS.contains(&line.trim_end())
}

/// It can only be something that redis-cli printed.
pub fn is_output(line: &str) -> bool {
    let line = line.trim_end();
    let first = line.split(' ').next().unwrap_or_default();
    let is_item = first.strip_suffix([')', '#', '~']).is_some_and(|number| is_count(number.as_bytes()));
    let is_bracketed = first.starts_with('(') && line.contains(')');
    let is_string = line.starts_with('"')
        && repl::split(line).is_some_and(|words| words.len() == 1)
        && !is_command_name(line.trim_matches('"'));
    let is_number = is_count(line.strip_prefix('-').unwrap_or(line).as_bytes());
    is_item || is_bracketed || is_string || is_number || matches!(line, "OK" | "QUEUED" | "PONG")
}
