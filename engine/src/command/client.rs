//! CLIENT's subcommands that name, steer and pause connections.

use super::{Args, Context, help};
use crate::context::client::Replies;
use crate::error::{Result, until_nul};
use crate::{Bytes, ClientId, Error, Reply};

/// `CLIENT ID`
pub(super) fn id(context: &mut Context, _: &mut Args) -> Result<Reply> {
    Ok(Reply::Integer(context.caller.0.into()))
}

/// `CLIENT GETNAME`: nil for a connection with no name.
pub(super) fn getname(context: &mut Context, _: &mut Args) -> Result<Reply> {
    Ok(Reply::bulk_or_nil(Some(Bytes::from(&context.state().name[..])).filter(|name| !name.is_empty())))
}

/// `CLIENT SETNAME name`: OK. An empty name takes the name away.
pub(super) fn setname(context: &mut Context, args: &mut Args) -> Result<Reply> {
    context.state().name = check_name(args.bytes()?)?.into();
    Ok(Reply::OK)
}

/// `CLIENT SETINFO LIB-NAME|LIB-VER value`: OK.
pub(super) fn setinfo(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (typed, client) = (args.clone().bytes()?, context.client());
    let slot = match args.choice(&[("LIB-NAME", true), ("LIB-VER", false)]) {
        Some(true) => &mut client.library_name,
        Some(false) => &mut client.library_version,
        None => return Err(Error::about("Unrecognized option '", typed, "'")),
    };
    *slot = check_label(args.bytes()?, typed)?.into();
    Ok(Reply::OK)
}

/// `CLIENT REPLY ON|OFF|SKIP`: only ON is answered.
pub(super) fn reply(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let replies = &mut context.state().replies;
    let skip = if *replies == Replies::Off { Replies::Off } else { Replies::SkipThisAndNext };
    *replies = args.one_of(&[("ON", Replies::On), ("OFF", Replies::Off), ("SKIP", skip)])?;
    Ok(Reply::OK)
}

/// `CLIENT NO-EVICT ON|OFF`: OK. The engine evicts no client anyway.
pub(super) fn no_evict(context: &mut Context, args: &mut Args) -> Result<Reply> {
    context.state().is_no_evict = args.on_or_off()?;
    Ok(Reply::OK)
}

/// `CLIENT NO-TOUCH ON|OFF`: OK. While it is on, only TOUCH counts as a use of a key.
pub(super) fn no_touch(context: &mut Context, args: &mut Args) -> Result<Reply> {
    context.state().is_no_touch = args.on_or_off()?;
    Ok(Reply::OK)
}

/// `CLIENT UNBLOCK id [TIMEOUT|ERROR]`: 1 if that client was waiting for a key.
pub(super) fn unblock(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let complaint = "CLIENT UNBLOCK reason should be TIMEOUT or ERROR";
    let (mut id, is_error) = with_mode(args, b"UNBLOCK", [("TIMEOUT", false), ("ERROR", true)], complaint)?;
    let error = is_error.then(|| Error::refused("UNBLOCKED", "client unblocked via CLIENT UNBLOCK"));
    Ok(Reply::flag(client_id(id.integer()?).is_some_and(|id| super::waiters::unblock(context, id, error))))
}

/// `CLIENT PAUSE milliseconds [WRITE|ALL]`: OK. A second pause can only widen and lengthen the first.
pub(super) fn pause(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let complaint = "CLIENT PAUSE mode must be WRITE or ALL";
    let (mut timeout, holds_reads) = with_mode(args, b"PAUSE", [("ALL", true), ("WRITE", false)], complaint)?;
    let until = timeout.deadline_in_millis(context.now())?.unwrap_or(0);
    let pause = context.pause.get_or_insert_default();
    (pause.until, pause.holds_reads) = (pause.until.max(until), pause.holds_reads || holds_reads);
    Ok(Reply::OK)
}

/// `CLIENT UNPAUSE`: OK.
pub(super) fn unpause(context: &mut Context, _: &mut Args) -> Result<Reply> {
    context.pause.iter_mut().for_each(|pause| pause.until = 0);
    Ok(Reply::OK)
}

/// `None` for a number that no client can have.
pub(super) fn client_id(number: i64) -> Option<ClientId> {
    number.try_into().ok().map(ClientId)
}

pub(super) fn check_name(name: &[u8]) -> Result<&[u8]> {
    check_label(name, b"Client names")
}

/// CLIENT LIST prints these between spaces.
fn check_label<'a>(label: &'a [u8], subject: &[u8]) -> Result<&'a [u8]> {
    const LABEL_BYTES: usize = 1 << 16;
    crate::limits::check(label.len() <= LABEL_BYTES, LABEL_BYTES, "bytes in a client's name")?;
    if until_nul(label, usize::MAX).iter().all(u8::is_ascii_graphic) {
        return Ok(label);
    }
    Err(Error::about("", subject, " cannot contain spaces, newlines or special characters."))
}

/// One argument, still unread, and then an optional mode, which is checked first. The first mode is the default.
fn with_mode<'a>(
    args: &mut Args<'a>,
    name: &[u8],
    modes: [(&str, bool); 2],
    complaint: &str,
) -> Result<(Args<'a>, bool)> {
    let first = Args::new(args.command, args.take(1)?);
    match args.left() {
        0 => Ok((first, modes[0].1)),
        1 => Ok((first, args.choice(&modes).ok_or_else(|| Error::bad_argument(complaint))?)),
        _ => Err(help::bad_subcommand("client", name)),
    }
}
