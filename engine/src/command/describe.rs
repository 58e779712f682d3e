//! COMMAND and its subcommands, all read from the table.

use super::args::is_keyword;
use super::facts::find_top_command;
use super::key_spec::{KeySearch, KeySpec};
use super::syntax::{Argument, Form};
use super::{Args, Command, Context, KeyFlag, KeyUse, commands, find_command, top_commands};
use crate::error::Result;
use crate::glob::Matcher;
use crate::{Error, Reply};

/// `COMMAND`: COMMAND INFO for every command.
pub(super) fn command(context: &mut Context, args: &mut Args) -> Result<Reply> {
    info(context, args)
}

/// `COMMAND COUNT`: without subcommands.
pub(super) fn count(_: &mut Context, _: &mut Args) -> Result<Reply> {
    Ok(Reply::count(top_commands().count()))
}

/// `COMMAND LIST [FILTERBY MODULE|ACLCAT|PATTERN word]`: names, with subcommands.
pub(super) fn list(_: &mut Context, args: &mut Args) -> Result<Reply> {
    #[derive(Clone, Copy)]
    enum Filter {
        Module,
        Category,
        Pattern,
    }
    let (mut filter, mut word) = (Filter::Pattern, b"*".to_vec());
    if args.left() == 3 && args.keyword("FILTERBY") {
        filter = args.one_of(&[
            ("MODULE", Filter::Module),
            ("ACLCAT", Filter::Category),
            ("PATTERN", Filter::Pattern),
        ])?;
        word = args.bytes()?.to_ascii_lowercase();
    }
    args.finish()?;
    let (mut matcher, mut names) = (Matcher::default(), Vec::new());
    for command in commands() {
        let is_listed = match filter {
            Filter::Module => false,
            Filter::Category => command.categories().iter().any(|it| is_keyword(&word, &it.name()[1..])),
            Filter::Pattern => matcher.matches(&word, command.name.as_bytes())?,
        };
        names.extend(is_listed.then(|| Reply::text(command.name)));
    }
    Ok(Reply::Array(names))
}

/// `COMMAND INFO [name...]`: each command's facts, or nil for a name that the engine lacks.
pub(super) fn info(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let facts = named(args).into_iter().map(|command| {
        let reply = command.map_or(Reply::Nil, facts);
        context.room.take_all_of(&reply).map(|()| reply)
    });
    facts.collect::<Result<_>>().map(Reply::Array)
}

/// `COMMAND DOCS [name...]`: each command's version, group and arguments. Its summary is its syntax.
pub(super) fn docs(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut items = Vec::new();
    for command in named(args).into_iter().flatten() {
        items.extend(manual_entry(command));
        context.room.take_all_of(&items[items.len() - 1])?;
    }
    Ok(Reply::Map(items))
}

/// `COMMAND GETKEYS command...`: which of that command's words are keys.
pub(super) fn getkeys(_: &mut Context, args: &mut Args) -> Result<Reply> {
    Ok(Reply::bulks(keys(args)?.iter().map(|used| used.key.into())))
}

/// `COMMAND GETKEYSANDFLAGS command...`: each key, with what the command does to it.
pub(super) fn getkeysandflags(_: &mut Context, args: &mut Args) -> Result<Reply> {
    let describe = |KeyUse { key, flags }| Reply::Array(vec![Reply::bulk(key), key_flags(flags)]);
    Ok(Reply::Array(keys(args)?.into_iter().map(describe).collect()))
}

fn keys<'a>(args: &mut Args<'a>) -> Result<Vec<KeyUse<'a>>> {
    let words = args.rest();
    let command = find_command(words).ok_or_else(|| Error::bad_argument("Invalid command specified"))?;
    if command.row.keys.iter().all(|spec| spec.flags == [KeyFlag::NotKey]) {
        return Err(Error::bad_argument("The command has no key arguments"));
    }
    if !command.takes(words.len()) {
        return Err(Error::bad_argument("Invalid number of arguments specified for command"));
    }
    command.key_uses(words).ok_or_else(|| Error::bad_argument("Invalid arguments specified for command"))
}

/// All of them, if none is named.
fn named(args: &mut Args) -> Vec<Option<&'static Command>> {
    let find = |name: &&[u8]| match name.iter().position(|&byte| byte == b'|') {
        Some(bar) => find_top_command(&name[..bar])?.find_subcommand(&name[bar + 1..]),
        None => find_top_command(name),
    };
    if args.left() == 0 { top_commands().map(Some).collect() } else { args.rest().iter().map(find).collect() }
}

fn facts(command: &Command) -> Reply {
    let mode = [command.writes.then_some("write"), command.only_reads.then_some("readonly")];
    let names =
        |are_tips| command.row.flags.iter().filter(move |it| it.is_tip() == are_tips).map(|it| it.name());
    // The older way to find keys: the first, the last and the step, over the specs that are ranges.
    let mut range = [0; 3];
    for spec in command.row.keys {
        if let KeySearch::Range { first, last } = spec.search {
            range = [if range[0] == 0 { first } else { range[0] }, last, spec.step];
        }
    }
    let [first, last, step] = range.map(Reply::Integer);
    let subcommands: Vec<Reply> = command.subcommands().iter().map(facts).collect();
    Reply::Array(vec![
        Reply::text(command.name),
        Reply::Integer(command.arity.into()),
        statuses(mode.into_iter().flatten().chain(names(false))),
        first,
        last,
        step,
        statuses(command.categories().iter().map(|category| category.name())),
        Reply::Set(names(true).map(Reply::text).collect()),
        Reply::Set(command.row.keys.iter().map(spec_facts).collect()),
        if subcommands.is_empty() { Reply::Set(subcommands) } else { Reply::Array(subcommands) },
    ])
}

fn spec_facts(spec: &KeySpec) -> Reply {
    let search = |kind, numbers: &[(&str, i64)]| {
        let numbers = numbers.iter().map(|&(name, number)| (name, Reply::Integer(number)));
        Reply::record(vec![("type", Reply::text(kind)), ("spec", Reply::record(numbers.collect()))])
    };
    let (begin, find) = match spec.search {
        KeySearch::Range { first, last } => {
            let last = if last < 0 { last } else { last - first };
            (
                search("index", &[("index", first)]),
                search("range", &[("lastkey", last), ("keystep", spec.step), ("limit", 0)]),
            )
        }
        KeySearch::Counted { at } => (
            search("index", &[("index", at)]),
            search("keynum", &[("keynumidx", 0), ("firstkey", 1), ("keystep", spec.step)]),
        ),
        KeySearch::AfterStreams { from } => {
            let start = vec![("keyword", Reply::text("STREAMS")), ("startfrom", Reply::Integer(from))];
            (
                Reply::record(vec![("type", Reply::text("keyword")), ("spec", Reply::record(start))]),
                search("range", &[("lastkey", -1), ("keystep", 1), ("limit", 2)]),
            )
        }
        KeySearch::Unknown => (search("unknown", &[]), search("unknown", &[])),
    };
    Reply::record(vec![("flags", key_flags(spec.flags)), ("begin_search", begin), ("find_keys", find)])
}

fn key_flags(flags: &[KeyFlag]) -> Reply {
    statuses(flags.iter().map(|flag| flag.name()))
}

fn manual_entry(command: &Command) -> [Reply; 2] {
    let mut fields = vec![
        ("summary", Reply::text(&command.usage())),
        ("since", Reply::text(command.since)),
        ("group", Reply::text(command.group.name())),
    ];
    if !command.syntax.is_empty() {
        fields.push(("arguments", arguments(command.arguments())));
    }
    if command.subcommand_count > 0 {
        fields
            .push(("subcommands", Reply::Map(command.subcommands().iter().flat_map(manual_entry).collect())));
    }
    [Reply::text(command.name), Reply::record(fields)]
}

/// The shape that redis-cli builds its hints from.
fn arguments(list: &[Argument]) -> Reply {
    let describe = |argument: &Argument| {
        let (name, kind, detail) = match &argument.form {
            Form::Keyword(word) => (*word, "pure-token", ("token", Reply::text(word))),
            Form::Value(name @ "key", _) => (*name, "key", ("display_text", Reply::text(name))),
            Form::Value(name, _) => (*name, "string", ("display_text", Reply::text(name))),
            Form::Sequence(parts) => ("block", "block", ("arguments", arguments(parts))),
            Form::OneOf(parts) => ("choice", "oneof", ("arguments", arguments(parts))),
        };
        let mut fields =
            vec![("name", Reply::text(&name.to_ascii_lowercase())), ("type", Reply::text(kind)), detail];
        if argument.is_optional || argument.repeats {
            let flags = [argument.is_optional.then_some("optional"), argument.repeats.then_some("multiple")];
            fields.push(("flags", statuses(flags.into_iter().flatten())));
        }
        Reply::record(fields)
    };
    Reply::Array(list.iter().map(describe).collect())
}

fn statuses(words: impl Iterator<Item = &'static str>) -> Reply {
    Reply::Set(words.map(Reply::status).collect())
}
