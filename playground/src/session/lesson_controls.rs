//! A lesson's buttons, and typed lines that may be its steps.

use engine::ClientId;
use tutorials::{Ask, Pack, Step};

use super::Session;
use crate::record::{Input, Job};

impl Session {
    /// Says whether they were taken. In a lesson, those that spell out its next steps are those steps.
    pub(super) fn run_typed(&mut self, jobs: Vec<Job>) -> bool {
        if !self.is_prompt_free() {
            return false;
        }
        let client = self.timeline.workspace.active();
        let mut jobs = jobs.into_iter().peekable();
        while let Some(player) = &self.player
            && let Some(job) = jobs.next_if(|job| player.is_present_step(job, &self.timeline.workspace))
        {
            self.take_step(Some(job));
        }
        if jobs.peek().is_some() {
            self.enter(client, Input::Lines, jobs.collect());
        }
        true
    }

    pub fn next_step(&mut self) {
        if self.clear_the_way() {
            self.take_step(None);
        }
    }

    fn take_step(&mut self, typed: Option<Job>) {
        let Some(player) = &self.player else { return };
        let Some(step) = player.present_step(&self.timeline.workspace) else { return };
        let (client, jobs) =
            (ClientId(step.client), player.jobs_of(self.timeline.workspace.steps.len(), typed));
        // Details that the learner closed open again for a step that needs them.
        self.details = self.details.filter(|&is_open| is_open);
        let next = player.step(self.timeline.workspace.steps.len() + 1);
        self.zoom = self.zoom.filter(|_| !next.is_some_and(|next| next.needs_bytes));
        self.enter(client, Input::Step, jobs);
    }

    pub fn go_back(&mut self, steps: usize) {
        if !self.timeline.workspace.steps.is_empty() {
            self.steer(Input::Back(steps.try_into().unwrap_or(0)));
        }
    }

    pub fn steer(&mut self, input: Input) {
        if self.clear_the_way() {
            self.act(input);
        }
    }

    /// A lesson's buttons come before the learner's long work, but not before bringing the lesson back.
    fn clear_the_way(&mut self) -> bool {
        let can_steer = self.player.is_some() && self.replay.is_none();
        if can_steer && self.timeline.is_busy() {
            self.cancel();
        }
        can_steer
    }

    /// Makes the present step's client the active one.
    pub fn turn_to_step(&mut self) {
        self.pause();
        if let Some(client) = self.step_client() {
            self.activate(client);
        }
    }

    pub fn present_step(&self) -> Option<&Step> {
        self.player.as_ref()?.present_step(&self.timeline.workspace)
    }

    fn step_client(&self) -> Option<ClientId> {
        self.present_step().map(|step| ClientId(step.client))
    }

    /// Picks a reply, which runs the step, or a quiz's answer.
    pub fn choose(&mut self, place: usize) {
        if self.present_step().is_some_and(|step| matches!(step.ask, Ask::Quiz(_))) {
            self.note_for_teacher(Input::Pick(place.try_into().unwrap_or(0)));
        }
        if self.player.as_mut().is_some_and(|player| player.choose(place, &self.timeline.workspace)) {
            self.next_step();
        }
    }

    pub fn ask_for_hint(&mut self) {
        self.note_for_teacher(Input::Hint);
        self.player.iter_mut().for_each(|player| player.attempt.hints += 1);
    }

    fn note_for_teacher(&mut self, input: Input) {
        if self.player.as_ref().is_some_and(|player| player.is_homework) {
            self.steer(input);
        }
    }

    /// Starts the present exercise again.
    pub fn retry(&mut self) {
        if self.present_step().is_some_and(|step| step.ask.name().is_some()) {
            self.go_back(1);
            self.next_step();
        }
    }

    pub fn pause(&mut self) {
        self.player.iter_mut().for_each(|player| player.next_step_at = None);
    }

    /// At the end, starts over.
    pub fn toggle_play(&mut self, pack: &Pack) {
        if self.player.as_ref().is_none_or(|player| player.next_step_at.is_some()) {
            self.pause();
        } else if self.step_client().is_some() {
            self.next_step();
            self.rest_before_next_step(pack);
        } else {
            self.go_back(self.timeline.workspace.steps.len());
            self.rest_before_next_step(pack);
        }
    }

    pub fn play_if_due(&mut self, pack: &Pack) {
        if self
            .player
            .as_ref()
            .and_then(|player| player.next_step_at)
            .is_some_and(|time| time <= self.host_time)
        {
            self.next_step();
            self.rest_before_next_step(pack);
        }
    }

    fn rest_before_next_step(&mut self, pack: &Pack) {
        if let Some(player) = &mut self.player {
            player.next_step_at = player
                .reading_time(self.timeline.workspace.steps.len(), pack)
                .map(|rest| self.host_time + rest);
        }
    }
}
