//! What the table must say of each command. No field has a default, so a missing fact does not compile.

use super::flags::{Acl, Flag};
use super::key_spec::KeySpec;
use super::propagation::Propagation;
use super::{Args, Context, Growth, help};
use crate::error::Result;
use crate::{End, Reply};

#[derive(Debug)]
pub(super) struct Row {
    /// In lower case. A subcommand is `config|get`, and follows its container.
    pub name: &'static str,
    /// The number of words with the name, or negated, the least number.
    pub arity: i8,
    /// The Redis that first had it.
    pub since: &'static str,
    /// The arguments with their types, as `syntax.rs` reads them.
    pub syntax: &'static str,
    pub mode: Mode,
    /// In the order that COMMAND lists them.
    pub flags: &'static [Flag],
    /// Those that the mode and the flags do not imply.
    pub acl: &'static [Acl],
    pub keys: &'static [KeySpec],
    /// `None` where it depends on the subcommand, or on EXEC's queue.
    pub growth: Option<Growth>,
    pub traits: &'static [Trait],
    pub handler: fn(&mut Context, &mut Args) -> Result<Reply>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Mode {
    /// Redis's flag `readonly`.
    Reads,
    /// Redis's flag `write`.
    Writes(Propagation),
    /// It changes no key, yet replicas get it, and a pause of writes holds it back.
    Publishes,
    NoData,
}

/// What sets a command apart, where Redis's COMMAND does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// It runs at once inside MULTI.
    NeverQueued,
    /// A RESP2 subscriber may send it.
    ForSubscribers,
    /// A write that looks its sources up as a read does, so a missing one is a `keymiss`.
    TellsOfMisses,
    /// A read whose missing key is no `keymiss`.
    HidesMisses,
    /// It describes the server at any length. EXEC may drop its reply, like a read's, for being too large.
    Report,
    /// It is about a connection or the server, and touches no other client.
    Harmless,
    /// Its reply differs from run to run, though Redis does not flag it so.
    Varies,
    /// Its reply is the same on each run, though Redis flags it as nondeterministic.
    Steady,
    /// It writes nothing, yet decides what later writes do.
    ShapesWrites,
    /// Its work is to free what earlier commands wrote, so all its calls together take no longer than those did.
    OnlyFrees,
    /// Its reply counts only what is new, so 0 is no failure.
    CountsNew,
    /// It reads a stored text as a number.
    ParsesStored,
    /// After its key come the first and the last index of the list's elements that it is about.
    SelectsRange,
    /// After its key comes the index of the list's element that it is about.
    SelectsIndex,
    /// It takes one element from this end of a list, or as many as the word after its key says.
    Pops(End),
    /// Its rank, from 1, among the commands that a beginner most likely wants.
    Common(u8),
}

impl Row {
    /// Such as `config`, which is no command without a subcommand.
    #[rustfmt::skip]
    pub const fn container(name: &'static str, since: &'static str) -> Self {
        Self { name, arity: -2, since, syntax: "", mode: Mode::NoData, flags: &[], acl: &[], keys: &[],
            growth: None, traits: &[], handler: help::container }
    }

    /// A container's HELP.
    #[rustfmt::skip]
    pub const fn help(name: &'static str, since: &'static str, acl: &'static [Acl]) -> Self {
        Self { name, arity: 2, since, syntax: "", mode: Mode::NoData, flags: &[Flag::Loading, Flag::Stale], acl,
            keys: &[], growth: Some(Growth::Constant), traits: &[], handler: help::help }
    }
}
