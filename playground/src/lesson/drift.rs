//! Notices when the learner's own commands have changed what a step gives.

use engine::ClientId;
use engine::inspect::ValueView;
use tutor::Note;
use tutorials::{Step, Text};

use super::Player;
use crate::responses::{Response, Responses};
use crate::workspace::Workspace;

/// How a step will differ from what its text says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drift {
    Reply,
    Picture,
}

/// What a step's text relies on.
#[derive(PartialEq)]
pub(super) struct StepEffect {
    /// Of every client.
    replies: Vec<(ClientId, Response)>,
    /// The encoding and the number of nodes of the step's key, if that is a list.
    nodes: Option<(&'static str, usize)>,
}

impl StepEffect {
    pub fn of(step: &Step, responses: &Responses, workspace: &Workspace) -> Self {
        let database = workspace.simulator.database_of(ClientId(step.client));
        let nodes =
            step.words.get(1).and_then(|key| database.inspect(key)).and_then(|view| match view.value {
                ValueView::List(list) => Some((view.encoding, list.node_count())),
                _ => None,
            });
        Self { replies: if step.varies { Vec::new() } else { responses.list() }, nodes }
    }

    pub fn reply_to(&self, client: ClientId) -> Option<&Response> {
        self.replies.iter().find(|(id, _)| *id == client).map(|(_, response)| response)
    }
}

impl Player {
    /// Up to the exercises, which start afresh.
    fn own_effects(&self, workspace: &Workspace) -> &[StepEffect] {
        self.own_effects.get_or_init(|| {
            let mut own = self.own_workspace(workspace.now()).unwatched();
            let count = self.steps.iter().take_while(|step| step.start.is_none()).count();
            (0..count).map(|index| self.dry_run(index, &mut own)).collect()
        })
    }

    /// Says whether a step that has just run differed, and if its reply did, notes the lesson's own.
    pub(super) fn report_difference(
        &self,
        index: usize,
        responses: &Responses,
        id: ClientId,
        workspace: &mut Workspace,
    ) -> bool {
        let Some(own) = self.own_effects(workspace).get(index) else { return false };
        let outcome = StepEffect::of(&self.steps[index], responses, workspace);
        if outcome.reply_to(id) != own.reply_to(id) && !self.steps[index].line.is_empty() {
            let text = if own.reply_to(id).is_some() { Text::LessonReply } else { Text::LessonWaits };
            workspace.log(id).note(Note::with_code(text, own.reply_to(id).map(Response::text)));
        }
        outcome != *own
    }

    /// Runs the steps that are left on a copy.
    pub(super) fn find_drift(&self, workspace: &Workspace) -> Option<(usize, Drift)> {
        let position = self.position(workspace);
        let own_effects = self.own_effects(workspace).get(position..).filter(|left| !left.is_empty())?;
        let (mut copy, mut picture_drift) = (workspace.unwatched(), None);
        let reply_drift = (position..).zip(own_effects).find_map(|(index, own)| {
            let outcome = self.dry_run(index, &mut copy);
            picture_drift = picture_drift.or((outcome.nodes != own.nodes).then_some((index, Drift::Picture)));
            (outcome.replies != own.replies).then_some((index, Drift::Reply))
        });
        reply_drift.or(picture_drift)
    }
}
