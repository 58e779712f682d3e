//! Every command's facts: a file for each group, and a row for each command. [`Row`] says what each field means.

mod array;
mod cluster;
mod connection;
mod generic;
mod hash;
mod list;
mod pubsub;
mod scripting;
mod server;
mod set;
mod sorted_set;
mod stream;
mod string;
mod transactions;

use super::Group;
use super::flags::Acl;
use super::flags::Flag::*;
use super::flags::KeyFlag::*;
use super::growth::Growth::*;
use super::key_spec::{after_streams, at, between, by_options, counted};
use super::propagation::Propagation::*;
use super::row::Mode::*;
use super::row::Row;
use super::row::Trait::*;

pub(super) const TABLE: &[(Group, &[Row])] = &[
    (Group::List, list::ROWS),
    (Group::Hash, hash::ROWS),
    (Group::String, string::ROWS),
    (Group::Generic, generic::ROWS),
    (Group::Transactions, transactions::ROWS),
    (Group::Connection, connection::ROWS),
    (Group::Server, server::ROWS),
    (Group::Cluster, cluster::ROWS),
    (Group::Scripting, scripting::ROWS),
    (Group::Set, set::ROWS),
    (Group::SortedSet, sorted_set::ROWS),
    (Group::Stream, stream::ROWS),
    (Group::Array, array::ROWS),
    (Group::PubSub, pubsub::ROWS),
];

// A value with no type stops the build, which quotes its syntax line.
const _: () = {
    let mut groups = TABLE;
    while let [(_, group), later_groups @ ..] = groups {
        let mut rows = *group;
        while let [row, later_rows @ ..] = rows {
            assert!(super::syntax::is_typed(row.syntax), "{}", row.syntax);
            rows = later_rows;
        }
        groups = later_groups;
    }
};
