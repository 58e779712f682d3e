//! Commands about the connection itself. CLIENT has files of its own.

use super::client::check_name;
use super::{Args, Context};
use crate::context::client::Replies;
use crate::error::Result;
use crate::{Error, Protocol, REDIS_VERSION, Reply};

/// `PING [message]`: for a RESP2 subscriber, in the shape of a message.
pub(super) fn ping(context: &mut Context, args: &mut Args) -> Result<Reply> {
    match args.left() {
        0 | 1 if context.state().is_resp2_subscriber() => {
            let text = args.rest().first().copied().unwrap_or_default();
            Ok(Reply::Array(vec![Reply::text("pong"), context.room.bulk(text.into())?]))
        }
        0 => Ok(Reply::status("PONG")),
        1 => echo(context, args),
        _ => Err(args.arity_error()),
    }
}

/// `ECHO message`
pub(super) fn echo(context: &mut Context, args: &mut Args) -> Result<Reply> {
    context.room.bulk(args.bytes()?.into())
}

/// `SELECT index`: OK.
pub(super) fn select(context: &mut Context, args: &mut Args) -> Result<Reply> {
    context.state().database = args.database()?;
    Ok(Reply::OK)
}

/// `HELLO [2|3 [AUTH user password] [SETNAME name]]`: facts about the server, in the new protocol.
pub(super) fn hello(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let version =
        (args.left() > 0).then(|| args.any_integer("Protocol version is not an integer or out of range"));
    let protocol = match version.transpose()? {
        None => context.state().protocol,
        Some(2) => Protocol::Resp2,
        Some(3) => Protocol::Resp3,
        Some(_) => return Err(Error::refused("NOPROTO", "unsupported protocol version")),
    };
    let (mut login, mut name) = (None, None);
    while args.left() > 0 {
        if args.option("AUTH", 2) {
            login = Some((args.bytes()?, args.bytes()?));
        } else if args.option("SETNAME", 1) {
            name = Some(check_name(args.bytes()?)?);
        } else {
            return Err(Error::about("Syntax error in HELLO option '", args.bytes()?, "'"));
        }
    }
    login.map(|(user, password)| log_in(context, user, password)).transpose()?;
    if context.state().needs_password {
        return Err(Error::refused(
            "NOAUTH",
            "HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH \
             <user> <pass> option can be used to authenticate the client and select the RESP protocol \
             version at the same time",
        ));
    }
    let state = context.state();
    state.protocol = protocol;
    name.inspect(|name| state.name = name.to_vec());
    Ok(Reply::record(vec![
        ("server", Reply::text("redis")),
        ("version", Reply::text(REDIS_VERSION)),
        ("proto", Reply::Integer(protocol as i64)),
        ("id", Reply::Integer(context.caller.0.into())),
        ("mode", Reply::text("standalone")),
        ("role", Reply::text("master")),
        ("modules", Reply::Array(Vec::new())),
    ]))
}

/// `AUTH [user] password`: OK. The one user is `default`, whose password is `requirepass`.
pub(super) fn auth(context: &mut Context, args: &mut Args) -> Result<Reply> {
    match *args.rest() {
        [_] if context.config.password().is_empty() => Err(Error::refused(
            "ERR",
            "AUTH <password> called without any password configured for the default user. Are you sure \
             your configuration is correct?",
        )),
        [password] => log_in(context, b"default", password),
        [user, password] => log_in(context, user, password),
        _ => Err(Error::syntax()),
    }
}

/// `RESET`: the connection is as new.
pub(super) fn reset(context: &mut Context, _: &mut Args) -> Result<Reply> {
    let is_skipped = context.state().replies == Replies::SkipThis;
    context.reset(context.caller);
    if is_skipped {
        context.state().replies = Replies::SkipThis;
    }
    Ok(Reply::status("RESET"))
}

/// `QUIT`: OK, and then the connection closes.
pub(super) fn quit(context: &mut Context, _: &mut Args) -> Result<Reply> {
    context.client().is_closing = true;
    Ok(Reply::OK)
}

fn log_in(context: &mut Context, user: &[u8], password: &[u8]) -> Result<Reply> {
    let wanted = context.config.password();
    if user != b"default" || !(wanted.is_empty() || wanted == password) {
        return Err(Error::refused("WRONGPASS", "invalid username-password pair or user is disabled."));
    }
    context.state().needs_password = false;
    Ok(Reply::OK)
}
