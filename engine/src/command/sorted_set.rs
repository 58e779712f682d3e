//! Sorted-set commands that name their members, or draw them at random.

use super::members::{announce, draw, trace_read, trace_removal};
use super::{Args, Context};
use crate::error::Result;
use crate::limits::Room;
use crate::number::parse_double;
use crate::score::score_text;
use crate::trace::{Event, Trace};
use crate::value::{Collection, Member, SortedSet, SortedSetRules};
use crate::{End, Error, Protocol, Reply};

/// Its letter in `notify-keyspace-events`.
pub(super) const CLASS: u8 = b'z';

/// `ZADD key [NX|XX] [GT|LT] [CH] [INCR] score member...`: how many are new, or with CH new or moved.
/// With INCR, the new score, or nil if a condition stopped it.
pub(super) fn zadd(context: &mut Context, args: &mut Args) -> Result<Reply> {
    add(context, args, Options::default())
}

/// `ZINCRBY key increment member`: the new score. A missing member starts from 0.
pub(super) fn zincrby(context: &mut Context, args: &mut Args) -> Result<Reply> {
    add(context, args, Options { increments: true, ..Options::default() })
}

/// `ZREM key member...`: how many existed.
pub(super) fn zrem(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, names) = (args.bytes()?, args.rest());
    let remove = |set: &mut SortedSet, trace: &mut Trace| {
        names.iter().filter(|name| set.remove(name)).inspect(|name| trace_removal(trace, name)).count()
    };
    let removed = context.keyspace.edit(key, remove)?.unwrap_or(0);
    announce(context, key, removed, CLASS, "zrem");
    Ok(Reply::count(removed))
}

/// `ZSCORE key member`: nil for a missing key or member.
pub(super) fn zscore(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (mut found, name) = (context.keyspace.read::<SortedSet>(args.bytes()?)?, args.bytes()?);
    Ok(score_or_nil(&mut found, name))
}

/// `ZMSCORE key member...`: a score or nil for each.
pub(super) fn zmscore(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut found = context.keyspace.read::<SortedSet>(args.bytes()?)?;
    let reply = Reply::Array(args.rest().iter().map(|name| score_or_nil(&mut found, name)).collect());
    context.room.take_all_of(&reply).map(|()| reply)
}

/// `ZRANK|ZREVRANK key member [WITHSCORE]`: its rank from one end, or nil.
pub(super) fn rank(context: &mut Context, args: &mut Args, from: End) -> Result<Reply> {
    let (key, name) = (args.bytes()?, args.bytes()?);
    if args.left() > 1 {
        return Err(args.arity_error());
    }
    let with_score = args.keyword("WITHSCORE");
    args.finish()?;
    let found = context.keyspace.read::<SortedSet>(key)?;
    let Some((member, set, trace)) = found.and_then(|(set, trace)| Some((set.get(name)?, set, trace))) else {
        return Ok(if with_score { Reply::NilArray } else { Reply::Nil });
    };
    trace_read(trace, name);
    let below = set.rank(&member);
    let rank = Reply::count(if from == End::Head { below } else { set.len() - 1 - below });
    Ok(if with_score { Reply::Array(vec![rank, score_reply(member.score)]) } else { rank })
}

/// `ZRANDMEMBER key [count [WITHSCORES]]`: a member or nil, or with a count an array. A negative count
/// may repeat members.
pub(super) fn zrandmember(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, is_counted) = (args.bytes()?, args.left() > 0);
    let count = if is_counted { args.signed_count()? } else { 1 };
    let shape = ReplyShape::of(context, args.keyword("WITHSCORES"));
    args.finish()?;
    if shape != ReplyShape::Names && count.abs() > i64::MAX / 2 {
        return Err(Error::bad_argument("value is out of range"));
    }
    let (Context { keyspace, room, .. }, mut items) = (context, Vec::new());
    if let Some(len) = keyspace.read::<SortedSet>(key)?.map(|(set, _)| set.len()) {
        // The shape takes the room for good.
        let mut ranks = draw(keyspace, &mut room.clone(), count, len)?;
        // Redis gives a whole set from the top.
        if count > 0 && ranks.len() == len {
            ranks.reverse();
        }
        let set = keyspace.check_type::<SortedSet>(key)?.expect("the set that was just read");
        let members: Vec<Member> = ranks.into_iter().map(|rank| set.at(rank).clone()).collect();
        let trace = &mut keyspace.database_mut().trace;
        items = shape.items(&mut members.iter().inspect(|member| trace_read(trace, &member.name)), room)?;
    }
    Ok(if is_counted { Reply::Array(items) } else { items.pop().unwrap_or(Reply::Nil) })
}

/// How members stand in a reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReplyShape {
    Names,
    /// Each name, then its score.
    Flat,
    /// An array for each name and its score.
    Pairs,
}

impl ReplyShape {
    pub fn of(context: &mut Context, with_scores: bool) -> Self {
        match (with_scores, context.state().protocol) {
            (false, _) => Self::Names,
            (true, Protocol::Resp2) => Self::Flat,
            (true, Protocol::Resp3) => Self::Pairs,
        }
    }

    pub fn items(self, members: &mut dyn Iterator<Item = &Member>, room: &mut Room) -> Result<Vec<Reply>> {
        let mut items = Vec::new();
        for member in members {
            room.take_items(if self == Self::Names { 1 } else { 2 })?;
            let name = room.bulk(member.name.as_ref().into())?;
            let mut score = || room.copy(score_text(member.score).into()).map(Reply::Double);
            match self {
                Self::Names => items.push(name),
                Self::Flat => items.extend([name, score()?]),
                Self::Pairs => items.push(Reply::Array(vec![name, score()?])),
            }
        }
        Ok(items)
    }
}

#[derive(Clone, Copy, Default)]
struct Options {
    only_new: bool,
    only_existing: bool,
    only_greater: bool,
    only_less: bool,
    counts_moves: bool,
    increments: bool,
}

#[derive(Default)]
struct AddOutcome {
    added: usize,
    moved: usize,
    /// Of the last member that no condition stopped.
    score: Option<f64>,
}

fn add(context: &mut Context, args: &mut Args, options: Options) -> Result<Reply> {
    let (key, options, rules) = (args.bytes()?, options.read(args), context.config.sorted_set);
    let pairs = args.pairs().filter(|pairs| !pairs.is_empty()).ok_or_else(Error::syntax)?;
    options.check(pairs.len())?;
    let scores = pairs.iter().map(|[score, _]| parse_double(score).ok_or_else(Error::not_a_float));
    let (scores, mut outcome) = (scores.collect::<Result<Vec<f64>>>()?, AddOutcome::default());
    if !options.only_existing || context.keyspace.check_type::<SortedSet>(key)?.is_some() {
        context.keyspace.edit_or_create(key, |set: &mut SortedSet, trace| {
            set.make_room_for(pairs.len(), rules);
            trace.spend(0, pairs.len(), 0);
            let mut pairs = pairs.iter().zip(scores);
            pairs.try_for_each(|(&words, score)| options.apply(set, words, score, rules, &mut outcome, trace))
        })??;
    }
    let AddOutcome { added, moved, score } = outcome;
    announce(context, key, added + moved, CLASS, if options.increments { "zincr" } else { "zadd" });
    Ok(match options.increments {
        true => score.map_or(Reply::Nil, score_reply),
        false => Reply::count(if options.counts_moves { added + moved } else { added }),
    })
}

impl Options {
    fn read(mut self, args: &mut Args) -> Self {
        let flags = [
            &mut self.only_new,
            &mut self.only_existing,
            &mut self.only_greater,
            &mut self.only_less,
            &mut self.counts_moves,
            &mut self.increments,
        ];
        while let Some(given) =
            ["NX", "XX", "GT", "LT", "CH", "INCR"].iter().position(|word| args.keyword(word))
        {
            *flags[given] = true;
        }
        self
    }

    fn check(self, pairs: usize) -> Result<()> {
        let complaint = if self.only_new && self.only_existing {
            "XX and NX options at the same time are not compatible"
        } else if u8::from(self.only_new) + u8::from(self.only_greater) + u8::from(self.only_less) > 1 {
            "GT, LT, and/or NX options at the same time are not compatible"
        } else if self.increments && pairs > 1 {
            "INCR option supports a single increment-element pair"
        } else {
            return Ok(());
        };
        Err(Error::bad_argument(complaint))
    }

    fn apply(
        self,
        set: &mut SortedSet,
        [typed, name]: [&[u8]; 2],
        given: f64,
        rules: SortedSetRules,
        outcome: &mut AddOutcome,
        trace: &mut Trace,
    ) -> Result<()> {
        let old = set.score(name);
        let score = old.filter(|_| self.increments).map_or(given, |old| old + given);
        let is_stopped = old.map_or(self.only_existing, |old| {
            self.only_new || (self.only_greater && score <= old) || (self.only_less && score >= old)
        });
        if !is_stopped {
            if score.is_nan() {
                return Err(Error::bad_argument("resulting score is not a number (NaN)"));
            }
            outcome.score = Some(score);
        }
        if is_stopped || old == Some(score) {
            old.inspect(|_| trace.emit(|| Event::FieldRead(name.into())));
            return Ok(());
        }
        if self.increments {
            trace.emit(|| Event::Incremented(typed.into()));
        }
        trace.emit(|| Event::FieldWritten { field: name.into(), previous: old.map(score_text) });
        *if set.insert(name, score, rules) { &mut outcome.added } else { &mut outcome.moved } += 1;
        Ok(())
    }
}

fn score_reply(score: f64) -> Reply {
    Reply::Double(score_text(score).into())
}

fn score_or_nil(found: &mut Option<(&SortedSet, &mut Trace)>, name: &[u8]) -> Reply {
    let score = found.as_mut().and_then(|(set, trace)| set.score(name).inspect(|_| trace_read(trace, name)));
    score.map_or(Reply::Nil, score_reply)
}
