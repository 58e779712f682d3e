//! Every command's facts, in one table.

use super::{Args, Context, config, connection, hash, keys, list, list_pop, string};
use crate::End::{Head, Tail};
use crate::Reply;
use crate::error::Result;

type Handler = fn(&mut Context, &mut Args) -> Result<Reply>;

pub struct Command {
    /// In lower case. A subcommand is `config|get`, as in Redis's errors.
    pub name: &'static str,
    /// The number of words with the name, or negated, the least number.
    pub arity: i8,
    /// The arguments, as redis-cli hints them.
    pub syntax: &'static str,
    /// It is refused at the data limit.
    pub(super) adds_data: bool,
    pub(super) handler: Handler,
}

const fn command(name: &'static str, arity: i8, syntax: &'static str, handler: Handler) -> Command {
    Command { name, arity, syntax, adds_data: false, handler }
}

const fn adding(name: &'static str, arity: i8, syntax: &'static str, handler: Handler) -> Command {
    Command { adds_data: true, ..command(name, arity, syntax, handler) }
}

#[rustfmt::skip]
static COMMANDS: &[Command] = &[
    adding("lpush", -3, "key element [element ...]", |context, args| list::push(context, args, Head)),
    adding("rpush", -3, "key element [element ...]", |context, args| list::push(context, args, Tail)),
    adding("lpushx", -3, "key element [element ...]", |context, args| list::push_existing(context, args, Head)),
    adding("rpushx", -3, "key element [element ...]", |context, args| list::push_existing(context, args, Tail)),
    command("lpop", -2, "key [count]", |context, args| list_pop::pop(context, args, Head)),
    command("rpop", -2, "key [count]", |context, args| list_pop::pop(context, args, Tail)),
    command("blpop", -3, "key [key ...] timeout", |context, args| list_pop::blocking_pop(context, args, Head)),
    command("brpop", -3, "key [key ...] timeout", |context, args| list_pop::blocking_pop(context, args, Tail)),
    command("lmpop", -4, "numkeys key [key ...] LEFT|RIGHT [COUNT count]", list_pop::lmpop),
    adding("lmove", 5, "source destination LEFT|RIGHT LEFT|RIGHT", list_pop::lmove),
    adding("rpoplpush", 3, "source destination", list_pop::rpoplpush),
    command("llen", 2, "key", list::llen),
    command("lrange", 4, "key start stop", list::lrange),
    command("lindex", 3, "key index", list::lindex),
    command("lpos", -3, "key element [RANK rank] [COUNT num-matches] [MAXLEN len]", list::lpos),
    adding("linsert", 5, "key BEFORE|AFTER pivot element", list::linsert),
    adding("lset", 4, "key index element", list::lset),
    command("lrem", 4, "key count element", list::lrem),
    command("ltrim", 4, "key start stop", list::ltrim),

    adding("hset", -4, "key field value [field value ...]", hash::hset),
    command("hget", 3, "key field", hash::hget),
    command("hmget", -3, "key field [field ...]", hash::hmget),
    command("hgetall", 2, "key", hash::hgetall),
    adding("hincrby", 4, "key field increment", hash::hincrby),

    adding("set", -3, "key value [NX|XX] [GET] [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|KEEPTTL]", string::set),
    command("get", 2, "key", string::get),

    command("del", -2, "key [key ...]", keys::del),
    command("exists", -2, "key [key ...]", keys::exists),
    command("type", 2, "key", keys::type_name),
    command("keys", 2, "pattern", keys::keys),
    command("dump", 2, "key", keys::dump),
    command("object|encoding", 3, "key", keys::object_encoding),
    command("flushall", -1, "[ASYNC|SYNC]", keys::flushall),

    command("config|get", -3, "parameter [parameter ...]", config::get),
    command("config|set", -4, "parameter value [parameter value ...]", config::set),
    command("ping", -1, "[message]", connection::ping),
];

pub fn commands() -> &'static [Command] {
    COMMANDS
}

/// The command that `words` start with. Only ASCII letters fold, so `LİNDEX` is none.
pub fn find_command(words: &[impl AsRef<[u8]>]) -> Option<&'static Command> {
    let is_word = |index: usize, name: &str| {
        words.get(index).is_some_and(|word| word.as_ref().eq_ignore_ascii_case(name.as_bytes()))
    };
    COMMANDS
        .iter()
        .find(|command| command.name.split('|').enumerate().all(|(index, name)| is_word(index, name)))
}

impl Command {
    /// The name as people write it: `CONFIG GET`.
    pub fn title(&self) -> String {
        self.name.to_ascii_uppercase().replace('|', " ")
    }

    /// How many of a command line's words are its name.
    pub fn name_words(&self) -> usize {
        1 + usize::from(self.name.contains('|'))
    }

    pub(super) fn takes(&self, words: usize) -> bool {
        let arity = usize::from(self.arity.unsigned_abs());
        words == arity || (self.arity < 0 && words > arity)
    }
}
