//! Commands about whole databases, and the server's clock.

use super::args::{self, C_INT};
use super::{Args, Context, help};
use crate::error::Result;
use crate::keyspace::Keyspace;
use crate::{DATABASES, Error, Reply};

/// `DBSIZE`
pub(super) fn dbsize(context: &mut Context, _: &mut Args) -> Result<Reply> {
    context.keyspace.finish_sweep();
    Ok(Reply::count(context.keyspace.database().entries.len()))
}

/// `FLUSHDB [ASYNC|SYNC]`
pub(super) fn flushdb(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let selected = context.keyspace.selected;
    flush(context, args, selected..selected + 1)
}

/// `FLUSHALL [ASYNC|SYNC]`
pub(super) fn flushall(context: &mut Context, args: &mut Args) -> Result<Reply> {
    flush(context, args, 0..DATABASES)
}

/// `SWAPDB index1 index2`: OK. Each client keeps its number, and sees the other data.
pub(super) fn swapdb(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let first = args.integer_in(C_INT, "invalid first DB index")?;
    let second = args.integer_in(C_INT, "invalid second DB index")?;
    context.keyspace.finish_sweep();
    context.keyspace.swap(args::database(first)?, args::database(second)?);
    Ok(Reply::OK)
}

/// `TIME`: seconds and microseconds. The engine's clock counts whole milliseconds.
pub(super) fn time(context: &mut Context, _: &mut Args) -> Result<Reply> {
    let parts = [context.now() / 1000, context.now() % 1000 * 1000];
    Ok(Reply::bulks(parts.map(Into::into)))
}

/// `FUNCTION FLUSH [ASYNC|SYNC]`: OK. No function can be loaded, so none is left. Test set-ups send it.
pub(super) fn flush_functions(_: &mut Context, args: &mut Args) -> Result<Reply> {
    if args.left() > 1 {
        return Err(help::bad_subcommand("function", b"FLUSH"));
    }
    read_mode(args).map_err(|_| Error::bad_argument("FUNCTION FLUSH only supports SYNC|ASYNC option"))
}

/// `READONLY`: the error of a Redis outside a cluster. `redis-cli --bigkeys` stops at any other.
pub(super) fn readonly(_: &mut Context, _: &mut Args) -> Result<Reply> {
    Err(Error::bad_argument("This instance has cluster support disabled"))
}

/// `SCRIPT FLUSH [ASYNC|SYNC]`: OK, for the same reason.
pub(super) fn flush_scripts(_: &mut Context, args: &mut Args) -> Result<Reply> {
    read_mode(args).map_err(|_| Error::bad_argument("SCRIPT FLUSH only support SYNC|ASYNC option"))
}

fn flush(context: &mut Context, args: &mut Args, databases: std::ops::Range<usize>) -> Result<Reply> {
    let reply = read_mode(args)?;
    databases.for_each(|database| context.keyspace.within(database, Keyspace::flush));
    context.keyspace.invalidated.iter_mut().for_each(|invalidated| invalidated.push(None));
    Ok(reply)
}

/// The two modes differ only in when Redis frees the memory.
fn read_mode(args: &mut Args) -> Result<Reply> {
    args.choice(&[("ASYNC", ()), ("SYNC", ())]);
    args.finish().map(|()| Reply::OK)
}
