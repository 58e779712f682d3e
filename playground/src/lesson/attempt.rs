//! How the learner is doing at a step that asks something. Of this, only that it was solved is saved.

use std::rc::Rc;

use engine::{ClientId, DATABASES};
use tutorials::{Ask, Exercise};

use super::goal::DatabaseKey;
use super::{Goal, KeyState, Player};
use crate::progress::Achievement;
use crate::record::{Input, Job, Record};
use crate::responses::Response;
use crate::workspace::{StepResult, Workspace};

#[derive(Default)]
pub(crate) struct Attempt {
    /// The step's place, and the step that started it. Trying again makes a new one.
    position: usize,
    start: Option<Rc<StepResult>>,
    /// So many have been asked for. One more than there are shows the solution.
    pub hints: usize,
    pub status: AttemptStatus,
    pub goal: Option<Goal>,
    /// Where the solution ends, and then each known wrong answer.
    results: Vec<AnswerResult>,
    /// The replies to pick from, and the true one's place. An empty one is a wait.
    pub options: (Vec<String>, usize),
    /// The place of a step whose reply was predicted, and what was picked if that was wrong.
    pub guess: Option<(usize, Option<String>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum AttemptStatus {
    #[default]
    Open,
    /// With so many commands.
    Solved(usize),
    /// The known wrong answer, or the quiz's answer, in this place.
    Answered(usize),
}

struct AnswerResult {
    keys: Vec<(DatabaseKey, KeyState)>,
    last_reply: Option<Response>,
    /// Since the start, and since it parted from the solution. If not, a right route has that data too.
    changes_data: bool,
}

impl Player {
    pub fn follow_attempt(&mut self, workspace: &Workspace) {
        let (position, start) = (workspace.steps.len(), workspace.steps.last());
        if self.attempt.position != position
            || self.attempt.start.as_ref().map(Rc::as_ptr) != start.map(Rc::as_ptr)
        {
            let old = std::mem::take(&mut self.attempt);
            let (hints, guess) = (
                if old.position == position { old.hints } else { 0 },
                old.guess.filter(|(guessed, _)| guessed + 1 == position),
            );
            self.attempt = Attempt { position, start: start.cloned(), hints, guess, ..Attempt::default() };
        }
        match self.steps.get(position).map(|step| &step.ask) {
            Some(Ask::Predict(wrong)) => self.attempt.options = self.options(wrong, workspace),
            Some(Ask::Exercise(exercise)) => {
                if self.attempt.results.is_empty() {
                    self.attempt.results = self.results(exercise, workspace);
                }
                self.attempt.judge(exercise.wants_reply, workspace);
            }
            _ => {}
        }
    }

    /// The true reply is the one that the learner's own data gives.
    fn options(&self, wrong: &[String], workspace: &Workspace) -> (Vec<String>, usize) {
        let position = workspace.steps.len();
        let outcome = self.dry_run(position, &mut workspace.unwatched());
        let truth =
            outcome.reply_to(ClientId(self.steps[position].client)).map(Response::text).unwrap_or_default();
        let is_truth = |option: &String| option.split_whitespace().eq(truth.split_whitespace());
        let mut options: Vec<String> = wrong.iter().filter(|option| !is_truth(option)).cloned().collect();
        let place = (position + self.seed + truth.len()) % (options.len() + 1);
        options.insert(place, truth);
        (options, place)
    }

    /// Each is played from the exercise's start, on a workspace of its own.
    fn results(&self, exercise: &Exercise, workspace: &Workspace) -> Vec<AnswerResult> {
        let mut start = self.own_workspace(workspace.now()).unwatched();
        self.dry_run(workspace.steps.len() - 1, &mut start);
        let state_of =
            |place: &DatabaseKey, workspace: &Workspace| KeyState::of(place, workspace.server(), None);
        let mut results: Vec<AnswerResult> = Vec::new();
        for answer in [&exercise.solution].into_iter().chain(exercise.wrong.iter().map(|(answer, _)| answer))
        {
            let (mut end, mut fork, mut last_reply) = (start.clone(), start.clone(), None);
            let shared =
                answer.iter().zip(&exercise.solution).take_while(|(own, right)| own == right).count();
            for (place, (client, line)) in answer.iter().enumerate() {
                if place == shared {
                    fork = end.clone();
                }
                let id = ClientId(*client);
                end.cancel(id);
                end.apply(&Record::unnumbered(id, Input::Lines, vec![Job::of_line(line)]));
                end.run_client(id);
                if answer.get(place + 1).is_none_or(|(next, _)| next == client) {
                    end.simulator.pass_wait(id, &mut end.observers);
                }
                let replies = end.take_responses().list();
                // A push's point is what the waiter gets.
                last_reply = replies
                    .iter()
                    .find(|(other, _)| *other != id)
                    .or(replies.last())
                    .map(|(_, reply)| reply.clone());
            }
            let mut places: engine::Map<DatabaseKey, ()> = Default::default();
            // A wrong answer is compared in the solution's keys too, or it would match whatever stood there.
            for (place, _) in results.first().map_or(&[][..], |solution| &solution.keys) {
                places.insert(place.clone(), ());
            }
            for (number, workspace) in (0..DATABASES).flat_map(|number| [(number, &start), (number, &end)]) {
                let database = workspace.server().database(number);
                places.extend(
                    database.keys().chain(database.awaited_keys()).map(|key| ((key.clone(), number), ())),
                );
            }
            let keys: Vec<_> =
                places.into_keys().map(|place| (place.clone(), state_of(&place, &end))).collect();
            let changes_data = [&start, &fork].into_iter().all(|before| {
                let elapsed = end.now() - before.now();
                keys.iter().any(|(key, after)| !state_of(key, before).is_met_by(after, elapsed))
            });
            results.push(AnswerResult { keys, last_reply, changes_data });
        }
        results
    }

    /// Says whether the step should now run.
    pub fn choose(&mut self, place: usize, workspace: &Workspace) -> bool {
        let attempt = &mut self.attempt;
        match self.steps.get(workspace.steps.len()).map(|step| &step.ask) {
            Some(Ask::Predict(_)) if place < attempt.options.0.len() => {
                attempt.guess = Some((
                    workspace.steps.len(),
                    (place != attempt.options.1).then(|| attempt.options.0[place].clone()),
                ));
                return true;
            }
            Some(Ask::Quiz(quiz)) if place < quiz.answers.len() => {
                attempt.status = AttemptStatus::Answered(place)
            }
            _ => {}
        }
        false
    }

    /// What the learner has achieved where they stand.
    pub fn achievement(&self, workspace: &Workspace) -> Option<Achievement<'_>> {
        let Some(step) = self.present_step(workspace) else { return Some(Achievement::Finished) };
        let is_solved = match (&step.ask, self.attempt.status) {
            (Ask::Quiz(quiz), AttemptStatus::Answered(place)) => place == quiz.right,
            (_, status) => matches!(status, AttemptStatus::Solved(_)),
        };
        step.ask
            .name()
            .filter(|_| is_solved && self.attempt.position == workspace.steps.len())
            .map(Achievement::Solved)
    }
}

impl Attempt {
    fn judge(&mut self, wants_reply: bool, workspace: &Workspace) {
        let (Some(start), [solution, wrong @ ..]) = (&self.start, &self.results[..]) else { return };
        let Some(responses) = &workspace.observers.responses else { return };
        let is_met = |(place, wanted): &(DatabaseKey, KeyState)| {
            wanted.is_met_by(
                &KeyState::of(place, workspace.server(), Some(wanted.len)),
                workspace.now() - start.ended_at,
            )
        };
        let name_of = |(key, database): &DatabaseKey| {
            if *database == 0 {
                key.clone()
            } else {
                [format!("[{database}] ").as_bytes(), key].concat().into()
            }
        };
        // Where the solution changes nothing, its reply is all that there is to get.
        let (wants_reply, replies) = (wants_reply || !solution.changes_data, responses.list());
        let goal = Goal {
            keys: solution
                .keys
                .iter()
                .map(|entry| (name_of(&entry.0), entry.1.clone(), is_met(entry)))
                .collect(),
            reply: solution
                .last_reply
                .as_ref()
                .filter(|_| wants_reply)
                .map(|wanted| (wanted.text(), replies.iter().any(|(_, reply)| reply == wanted))),
        };
        let commands = responses.lines;
        let is_last_reply = |wanted: &Response| {
            replies.chunk_by(|one, next| one.0 == next.0).any(|own| own[own.len() - 1].1 == *wanted)
        };
        // Of two wrong answers that leave the same data, the reply tells which it was.
        let leaves = |result: &AnswerResult| result.keys.iter().all(is_met);
        let by_reply = wrong
            .iter()
            .position(|result| leaves(result) && result.last_reply.as_ref().is_some_and(is_last_reply));
        let known =
            by_reply.or_else(|| wrong.iter().position(|result| result.changes_data && leaves(result)));
        self.status = match self.status {
            AttemptStatus::Solved(_) => self.status,
            _ if commands > 0
                && goal.keys.iter().all(|(.., is_met)| *is_met)
                && goal.reply.as_ref().is_none_or(|(_, has_come)| *has_come) =>
            {
                AttemptStatus::Solved(commands)
            }
            _ => known.map_or(AttemptStatus::Open, AttemptStatus::Answered),
        };
        self.goal = Some(goal);
    }
}
