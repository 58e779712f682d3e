//! The commands of scripts and functions.

use super::*;
use crate::command::server;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    Row::container("function", "7.0.0"),
    Row { name: "function|flush", arity: -2, since: "7.0.0", syntax: "[ASYNC|SYNC]",
        mode: Writes(Always), flags: &[NoScript, AllShards, AllSucceeded], acl: &[Acl::Scripting], keys: &[],
        growth: Some(Bookkeeping), traits: &[], handler: server::flush_functions },
    Row::container("script", "2.6.0"),
    Row { name: "script|flush", arity: -2, since: "2.6.0", syntax: "[ASYNC|SYNC]",
        mode: NoData, flags: &[NoScript, AllNodes, AllSucceeded], acl: &[Acl::Scripting], keys: &[],
        growth: Some(Bookkeeping), traits: &[], handler: server::flush_scripts },
];
