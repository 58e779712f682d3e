//! The commands of a cluster.

use super::*;
use crate::command::server;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    Row { name: "readonly", arity: 1, since: "3.0.0", syntax: "",
        mode: NoData, flags: &[Loading, Stale, Fast], acl: &[Acl::Connection], keys: &[], growth: Some(Constant),
        traits: &[], handler: server::readonly },
];
