//! Tells the trace how Redis finds its way to an element. None of this runs with the trace off.

use super::{End, Quicklist};
use crate::trace::{Event, Trace};

impl Quicklist {
    /// Redis hops over whole nodes from the nearer end, and on a tie from the end that the index's sign
    /// names. Inside the node it starts from the nearer end again.
    pub fn tell_seek(&self, index: usize, named: End, trace: &mut Trace) {
        if !trace.is_on() {
            return;
        }
        let (place, from_tail) = (self.locate(index), self.len - 1 - index);
        let (from, nodes) = match index.cmp(&from_tail).then(named.cmp(&End::Head)).is_gt() {
            true => (End::Tail, place.node + 1..self.nodes.len()),
            false => (End::Head, 0..place.node),
        };
        let (first, len) = (index - place.offset, self.nodes[place.node].len());
        let (inner_from, range) = if place.offset > len / 2 {
            (End::Tail, index..first + len)
        } else {
            (End::Head, first..index + 1)
        };
        trace.spend(nodes.len() + 1, range.len(), 0);
        if !nodes.is_empty() {
            trace.emit(|| Event::Hopped { from, nodes });
            self.pose(index, trace);
        }
        trace.emit(|| Event::Stepped { from: inner_from, range });
        self.pose(index, trace);
    }

    /// Redis compares so many elements, one by one from an end.
    pub fn tell_scan(&self, from: End, count: usize, trace: &mut Trace) {
        if !trace.is_on() || count == 0 {
            return;
        }
        let (range, last) = if from == End::Head {
            (0..count, count - 1)
        } else {
            (self.len - count..self.len, self.len - count)
        };
        let node = self.locate(last).node;
        trace.spend(if from == End::Head { node + 1 } else { self.nodes.len() - node }, count, 0);
        trace.emit(|| Event::Compared { from, range });
        self.pose(last, trace);
    }

    /// Lets the trace keep a picture of this moment. No node may be empty or set aside.
    pub fn pose(&self, focus: usize, trace: &mut Trace) {
        trace.film(&|| self.frame(focus));
    }
}
