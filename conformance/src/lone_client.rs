//! For tests that drive one client of a bare engine.

use engine::{ClientId, ClientNotice, Engine, Reply};

/// Runs a command, and passes its wait at once. A wait with no end is given up, and gives `None`.
/// Messages that the client gets meanwhile follow its reply, and other clients' notices are dropped.
pub fn run_to_reply(engine: &mut Engine, client: ClientId, words: &[impl AsRef<[u8]>]) -> Option<Reply> {
    let (mut reply, mut messages) = (engine.handle_command(client, words), Vec::new());
    while let Some(end) = engine.end_of_wait(client) {
        engine.handle_time(end);
    }
    engine.cancel_wait(client);
    for (_, notice) in std::iter::from_fn(|| engine.poll_notice()).filter(|(id, _)| *id == client) {
        match notice {
            ClientNotice::Unblocked(late) => reply = late,
            ClientNotice::Pushed(message) if message.is_message() => messages.push(message),
            _ => {}
        }
    }
    if messages.is_empty() {
        return reply;
    }
    Some(Reply::Several(reply.iter().flat_map(Reply::parts).cloned().chain(messages).collect()))
}
