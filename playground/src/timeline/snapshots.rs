//! Copies of the desk that shorten a replay. They are a cache: only the first is needed.

use engine::MEGABYTE;

use crate::desk::Desk;

/// So much work lies between two snapshots. Each one makes the next write copy what it touches, so
/// one for each command would cost more than it saves.
const EFFORT_APART: usize = 200;
const MOST: usize = 64;
/// Counted as if they shared nothing.
const MOST_BYTES: usize = 128 * MEGABYTE;

/// Each desk as it stood before the record with that number, in order.
#[derive(Default)]
pub(super) struct Snapshots(Vec<(usize, Desk)>);

impl Snapshots {
    pub fn latest_until(&self, number: usize) -> (usize, &Desk) {
        let (number, desk) = &self.0[self.place_after(number) - 1];
        (*number, desk)
    }

    pub fn offer(&mut self, number: usize, desk: &Desk) {
        let place = self.place_after(number);
        if self.0[..place].last().is_some_and(|(_, last)| desk.effort < last.effort + EFFORT_APART) {
            return;
        }
        self.0.insert(place, (number, desk.clone()));
        while self.0.len() > MOST || (self.0.len() > 2 && self.bytes() > MOST_BYTES) {
            let last = self.0.len() - 1;
            let is_last_farther = self.0[last].0.abs_diff(number) > self.0[1].0.abs_diff(number);
            self.0.remove(if is_last_farther { last } else { 1 });
        }
    }

    pub fn forget_after(&mut self, number: usize) {
        self.0.truncate(self.place_after(number));
    }

    fn place_after(&self, number: usize) -> usize {
        self.0.partition_point(|(taken_at, _)| *taken_at <= number)
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|(_, desk)| desk.bytes()).sum()
    }
}

#[cfg(test)]
mod tests {
    use engine::ClientId;

    use super::*;

    #[test]
    fn they_stay_within_their_bounds_and_near_the_present() {
        for (value_bytes, kept) in [("10", MOST), ("15000000", 9)] {
            let (mut desk, mut snapshots) = (Desk::new(0), Snapshots::default());
            snapshots.offer(0, &desk);
            desk.engine.handle_command(ClientId(1), &["SETRANGE", "k", value_bytes, "x"]);
            for number in 1..500 {
                desk.effort += EFFORT_APART;
                snapshots.offer(number, &desk);
            }
            assert_eq!((snapshots.0.len(), snapshots.bytes() <= MOST_BYTES), (kept, true));
            assert_eq!([497, 400].map(|number| snapshots.latest_until(number).0), [497, 0]);
        }
    }
}
