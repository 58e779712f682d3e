//! `steps.redis`: a course lesson's commands, each with the reply that the tests check.

use anyhow::{Result, anyhow, ensure};
use repl::transcript::{self, Content};

use crate::outline::Outline;
use crate::{Flaw, Pack};

pub(super) fn parse(source: &str, pack: &Pack) -> Result<Outline> {
    let (mut outline, mut varies) = (Outline::default(), false);
    let report = |line, text| anyhow!(Flaw { line, text }.sentence(pack));
    for item in transcript::parse(source) {
        outline.read(&item).map_err(|text| report(item.line, text))?;
        if let Content::Exchange { command, reply } = &item.content {
            let may_wait =
                repl::command_of(command).is_some_and(|command| command.has_flag(engine::Flag::Blocking));
            ensure!(!reply.is_empty() || varies || may_wait, "line {}: no reply is printed", item.line);
        }
        varies = item.content == Content::Directive(vec!["varies"]);
    }
    outline.finish().map_err(|text| report(0, text))?;
    Ok(outline)
}
