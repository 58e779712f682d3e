//! Sorted-set commands that read, store, count or remove a range.

use std::ops::Range;

use super::members::{self, announce, as_reader, trace_read};
use super::sorted_set::{CLASS, ReplyShape};
use super::sorted_set_pop::remove_ranks;
use super::sorted_set_span::{By, Span, first_of};
use super::{Args, Context};
use crate::error::Result;
use crate::number::saturated;
use crate::trace::Event;
use crate::value::SortedSet;
use crate::{End, Error, ErrorKind, Reply};

/// `ZRANGE key start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]`: the members. Its older
/// forms each fix the measure and the direction.
pub(super) fn range(context: &mut Context, args: &mut Args, form: Option<(By, End)>) -> Result<Reply> {
    let (key, query) = (args.bytes()?, Query::read(args, form, true)?);
    let shape = ReplyShape::of(context, query.with_scores);
    let Some((set, trace)) = context.keyspace.read::<SortedSet>(key)? else {
        return Ok(Reply::Array(Vec::new()));
    };
    let mut members =
        set.range(query.ranks(set), query.from).inspect(|member| trace_read(trace, &member.name));
    shape.items(&mut members, &mut context.room).map(Reply::Array)
}

/// `ZRANGESTORE destination source ...`: ZRANGE that stores its members, and answers with their number.
pub(super) fn zrangestore(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (destination, source, query) = (args.bytes()?, args.bytes()?, Query::read(args, None, false)?);
    let (rules, mut result) = (context.config.sorted_set, SortedSet::default());
    as_reader(&mut context.keyspace, |keyspace| {
        let Some((set, trace)) = keyspace.read::<SortedSet>(source)? else { return Ok(()) };
        let ranks = query.ranks(set);
        if matches!(query.span, Span::Ranks(..)) {
            result.make_room_for(ranks.len(), rules);
        }
        for member in set.range(ranks, query.from) {
            trace_read(trace, &member.name);
            result.insert(&member.name, member.score, rules);
        }
        Ok(())
    })?;
    members::store(context, args, destination, result.into(), CLASS)
}

/// `ZCOUNT|ZLEXCOUNT key min max`: how many members are in the range.
pub(super) fn count(context: &mut Context, args: &mut Args, by: By) -> Result<Reply> {
    let (key, span) = (args.bytes()?, Span::read(by, args.bytes()?, args.bytes()?)?);
    let Some((set, trace)) = context.keyspace.read::<SortedSet>(key)? else { return Ok(Reply::Integer(0)) };
    let ranks = span.ranks(set, End::Head, 0);
    if trace.is_on() {
        // Counting visits no member, so showing them must not cost in step with their number.
        const SHOWN: usize = 128;
        let shown = set.range(ranks.clone(), End::Head).take(SHOWN);
        shown.for_each(|member| trace.emit(|| Event::FieldRead(member.name.clone())));
    }
    Ok(Reply::count(ranks.len()))
}

/// `ZREMRANGEBYRANK|ZREMRANGEBYSCORE|ZREMRANGEBYLEX key min max`: how many members went.
pub(super) fn remove(context: &mut Context, args: &mut Args, by: By) -> Result<Reply> {
    let (key, span) = (args.bytes()?, Span::read(by, args.bytes()?, args.bytes()?)?);
    let remove = |set: &mut SortedSet, trace: &mut _| {
        remove_ranks(set, span.ranks(set, End::Head, 0), End::Head, trace)
    };
    let removed = context.keyspace.edit(key, remove)?.unwrap_or(0);
    announce(context, key, removed, CLASS, args.command);
    Ok(Reply::count(removed))
}

struct Query {
    span: Span,
    from: End,
    skipped: usize,
    most: usize,
    with_scores: bool,
}

impl Query {
    fn read(args: &mut Args, form: Option<(By, End)>, is_reply: bool) -> Result<Self> {
        let (first, second) = (args.bytes()?, args.bytes()?);
        let ((mut by, mut from), mut offset, mut count, mut with_scores) = (form.unzip(), 0, -1, false);
        while args.left() > 0 {
            if is_reply && args.keyword("WITHSCORES") {
                with_scores = true;
            } else if args.option("LIMIT", 2) {
                (offset, count) = (args.integer()?, args.integer()?);
            } else if from.is_none() && args.keyword("REV") {
                from = Some(End::Tail);
            } else if by.is_none() {
                by = Some(args.one_of(&[("BYSCORE", By::Score), ("BYLEX", By::Name)])?);
            } else {
                return Err(Error::syntax());
            }
        }
        let (by, from) = (by.unwrap_or(By::Rank), from.unwrap_or(End::Head));
        let refuse = |text| Err(Error::new(ErrorKind::Syntax, text));
        if by == By::Rank && count != -1 {
            return refuse(
                "syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX",
            );
        }
        if by == By::Name && with_scores {
            return refuse("syntax error, WITHSCORES not supported in combination with BYLEX");
        }
        let (min, max) = if from == End::Tail && by != By::Rank { (second, first) } else { (first, second) };
        // A negative offset skips everything, and a negative count takes everything.
        let (skipped, most) = (saturated(offset), saturated(count));
        Ok(Self { span: Span::read(by, min, max)?, from, skipped, most, with_scores })
    }

    fn ranks(&self, set: &SortedSet) -> Range<usize> {
        first_of(self.span.ranks(set, self.from, self.skipped), self.most, self.from)
    }
}
