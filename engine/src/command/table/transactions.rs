//! The commands of transactions.

use super::*;
use crate::command::transaction;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    Row { name: "multi", arity: 1, since: "1.2.0", syntax: "",
        mode: NoData, flags: &[NoScript, Loading, Stale, Fast, AllowBusy], acl: &[Acl::Transaction], keys: &[],
        growth: Some(Constant), traits: &[NeverQueued, ShapesWrites], handler: transaction::multi },
    Row { name: "exec", arity: 1, since: "1.2.0", syntax: "",
        mode: NoData, flags: &[NoScript, Loading, Stale, SkipSlowlog], acl: &[Acl::Transaction], keys: &[], growth: None,
        traits: &[NeverQueued, ShapesWrites], handler: transaction::exec },
    Row { name: "discard", arity: 1, since: "2.0.0", syntax: "",
        mode: NoData, flags: &[NoScript, Loading, Stale, Fast, AllowBusy], acl: &[Acl::Transaction], keys: &[],
        growth: Some(Bookkeeping), traits: &[NeverQueued, ShapesWrites], handler: transaction::discard },
    Row { name: "watch", arity: -2, since: "2.2.0", syntax: "key [key ...]",
        mode: NoData, flags: &[NoScript, Loading, Stale, Fast, AllowBusy], acl: &[Acl::Transaction],
        keys: &[between(1, -1, &[RO])], growth: Some(PerItem), traits: &[NeverQueued], handler: transaction::watch },
    Row { name: "unwatch", arity: 1, since: "2.2.0", syntax: "",
        mode: NoData, flags: &[NoScript, Loading, Stale, Fast, AllowBusy], acl: &[Acl::Transaction], keys: &[],
        growth: Some(Constant), traits: &[], handler: transaction::unwatch },
];
