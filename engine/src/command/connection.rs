//! Commands about the connection.

use super::{Args, Context};
use crate::Reply;
use crate::error::Result;

/// `PING [message]`
pub(super) fn ping(_: &mut Context, args: &mut Args) -> Result<Reply> {
    match args.rest() {
        [] => Ok(Reply::Status("PONG")),
        [message] => Ok(Reply::Bulk(message.to_vec())),
        _ => Err(args.arity_error()),
    }
}
