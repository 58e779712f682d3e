//! COMMAND and its subcommands, all read from the table.

use super::args::is_keyword;
use super::facts::find_top_command;
use super::key_spec::{KeySpec, Place};
use super::syntax::{Argument, Form};
use super::{Args, Command, Context, Group, commands, find_command};
use crate::error::Result;
use crate::glob::Matcher;
use crate::{Error, Reply};

/// In the order that Redis lists them.
const CATEGORIES: &str = "@keyspace @read @write @set @sortedset @list @hash @string @array @stream @pubsub @admin @fast @slow @blocking \
    @dangerous @connection @transaction @scripting";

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
            Filter::Category => categories(command).any(|category| is_keyword(&word, &category[1..])),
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
    Ok(Reply::bulks(keys(args)?.iter().map(|&(key, _)| key.into())))
}

/// `COMMAND GETKEYSANDFLAGS command...`: each key, with what the command does to it.
pub(super) fn getkeysandflags(_: &mut Context, args: &mut Args) -> Result<Reply> {
    let words = args.clone().rest();
    let describe = |(key, flags): (&[u8], &'static str)| {
        // These two read the old value only with some options.
        let has = |start, keyword| words.iter().skip(start).any(|word| is_keyword(word, keyword));
        let compares = ["IFEQ", "IFNE", "IFDEQ", "IFDNE"].iter().any(|keyword| has(2, keyword));
        let flags = match flags.strip_suffix(" variable_flags") {
            Some(_) if is_keyword(words[0], "SET") => {
                if has(3, "GET") {
                    "RW access update"
                } else {
                    "OW update"
                }
            }
            Some(_) => {
                if compares {
                    "RW delete"
                } else {
                    "RM delete"
                }
            }
            None => flags,
        };
        Reply::Array(vec![Reply::bulk(key), statuses(flags.split(' '))])
    };
    Ok(Reply::Array(keys(args)?.into_iter().map(describe).collect()))
}

fn keys<'a>(args: &mut Args<'a>) -> Result<Vec<(&'a [u8], &'static str)>> {
    let words = args.rest();
    let command = find_command(words).ok_or_else(|| Error::bad_argument("Invalid command specified"))?;
    if command.key_specs().all(|spec| spec.flags == "not_key") {
        return Err(Error::bad_argument("The command has no key arguments"));
    }
    if !command.takes(words.len()) {
        return Err(Error::bad_argument("Invalid number of arguments specified for command"));
    }
    command.keys_in(words).ok_or_else(|| Error::bad_argument("Invalid arguments specified for command"))
}

fn top_commands() -> impl Iterator<Item = &'static Command> {
    commands().iter().filter(|command| command.name_words() == 1)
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
    let words = || command.flags.split_terminator(' ').filter(|word| !word.starts_with('@'));
    let is_tip = |word: &&str| word.contains(':') || word.starts_with("nondeterministic");
    // The older way to find keys: the first, the last and the step, over the specs that are ranges.
    let mut range = [0; 3];
    for spec in command.key_specs() {
        if let Place::Range { first, last } = spec.place {
            range = [if range[0] == 0 { first } else { range[0] }, last, spec.step];
        }
    }
    let [first, last, step] = range.map(Reply::Integer);
    let subcommands: Vec<Reply> = command.subcommands().iter().map(facts).collect();
    Reply::Array(vec![
        Reply::text(command.name),
        Reply::Integer(command.arity.into()),
        statuses(words().filter(|word| !is_tip(word))),
        first,
        last,
        step,
        statuses(categories(command)),
        Reply::Set(words().filter(is_tip).map(Reply::text).collect()),
        Reply::Set(command.key_specs().map(spec_facts).collect()),
        if subcommands.is_empty() { Reply::Set(subcommands) } else { Reply::Array(subcommands) },
    ])
}

fn spec_facts(spec: KeySpec) -> Reply {
    let search = |kind, numbers: &[(&str, i64)]| {
        let numbers = numbers.iter().map(|&(name, number)| (name, Reply::Integer(number)));
        Reply::record(vec![("type", Reply::text(kind)), ("spec", Reply::record(numbers.collect()))])
    };
    let (begin, find) = match spec.place {
        Place::Range { first, last } => {
            let last = if last < 0 { last } else { last - first };
            (
                search("index", &[("index", first)]),
                search("range", &[("lastkey", last), ("keystep", spec.step), ("limit", 0)]),
            )
        }
        Place::Counted { at } => (
            search("index", &[("index", at)]),
            search("keynum", &[("keynumidx", 0), ("firstkey", 1), ("keystep", spec.step)]),
        ),
        Place::AfterStreams { from } => {
            let start = vec![("keyword", Reply::text("STREAMS")), ("startfrom", Reply::Integer(from))];
            (
                Reply::record(vec![("type", Reply::text("keyword")), ("spec", Reply::record(start))]),
                search("range", &[("lastkey", -1), ("keystep", 1), ("limit", 2)]),
            )
        }
        Place::Unknown => (search("unknown", &[]), search("unknown", &[])),
    };
    Reply::record(vec![
        ("flags", statuses(spec.flags.split(' '))),
        ("begin_search", begin),
        ("find_keys", find),
    ])
}

fn categories(command: &Command) -> impl Iterator<Item = &'static str> {
    // A row that names any category names all that its flags do not imply.
    let is_by_group = !command.flags.contains('@') && command.subcommand_count == 0;
    let own = category_of(command.group);
    CATEGORIES.split(' ').filter(move |&category| match category {
        "@read" => command.only_reads,
        "@slow" => !command.has_flag("fast"),
        "@write" | "@admin" | "@fast" | "@blocking" => command.has_flag(&category[1..]),
        "@dangerous" if command.has_flag("admin") => true,
        _ => command.has_flag(category) || (is_by_group && category == own),
    })
}

fn category_of(group: Group) -> &'static str {
    match group {
        Group::List => "@list",
        Group::Hash => "@hash",
        Group::String => "@string",
        Group::Set => "@set",
        Group::SortedSet => "@sortedset",
        Group::Stream => "@stream",
        Group::Array => "@array",
        Group::PubSub => "@pubsub",
        Group::Generic => "@keyspace",
        Group::Transactions => "@transaction",
        Group::Connection | Group::Cluster => "@connection",
        Group::Server => "",
        Group::Scripting => "@scripting",
    }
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
            Form::Value(name @ "key") => (*name, "key", ("display_text", Reply::text(name))),
            Form::Value(name) => (*name, "string", ("display_text", Reply::text(name))),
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
