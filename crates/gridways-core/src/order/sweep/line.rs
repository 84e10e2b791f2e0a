//! The moves within one chunk of a line, where each cell may need the one before it.

use crate::number::tally::Tally;

/// The cells that may take a link, and the places in the line that it joins for the first of them.
#[derive(Clone, Copy)]
struct Link {
    gate: u64,
    from: usize,
    to: usize,
}

impl Link {
    fn len(self) -> usize {
        self.gate.ilog2() as usize + 1
    }
}

/// The moves that are still to be made. A line holds state after state.
#[derive(Default)]
pub struct Line {
    links: Vec<Link>,
    /// Single edges: the cell's bit, and the two places.
    jumps: Vec<(usize, usize, usize)>,
}

impl Line {
    /// Adds a link, whose `gate` is not 0.
    pub fn step(&mut self, gate: u64, from: usize, to: usize) {
        match self.links.iter_mut().find(|link| (link.from, link.to) == (from, to)) {
            Some(same) => same.gate |= gate,
            None => self.links.push(Link { gate, from, to }),
        }
    }

    pub fn jump(&mut self, bit: usize, from: usize, to: usize) {
        self.jumps.push((bit, from, to));
    }

    /// Makes the moves, in a line of `width` cells for each state.
    pub fn run<T: Tally>(&mut self, line: &mut [T::Value], width: usize, tally: T) {
        if self.jumps.is_empty() {
            self.hand_on_final_states(line, width, tally);
        }
        if self.jumps.is_empty() && self.links.iter().all(|link| link.to == link.from + 1) {
            self.links.iter().for_each(|&link| scan(line, link, tally));
        } else {
            self.cell_by_cell(line, width, tally);
        }
        self.links.clear();
        self.jumps.clear();
    }

    /// A state that no link leads to is final, and can be handed on all at once.
    fn hand_on_final_states<T: Tally>(&mut self, line: &mut [T::Value], width: usize, tally: T) {
        let is_final = |links: &[Link], place: usize| {
            let state = place - place % width;
            !links.iter().any(|link| (state..state + width).contains(&link.to))
        };
        while let Some(index) = self.links.iter().position(|link| is_final(&self.links, link.from))
        {
            let link = self.links.swap_remove(index);
            let ranges = [link.from, link.to].map(|place| place..place + link.len());
            let [from, to] = line.get_disjoint_mut(ranges).expect("two states lie apart");
            tally.add_where(to, from, link.gate);
        }
    }

    fn cell_by_cell<T: Tally>(&mut self, line: &mut [T::Value], width: usize, tally: T) {
        let mut add_if = |from: usize, to: usize, wanted: bool| {
            // A link that would leave the line is not wanted.
            if let Ok([from, to]) = line.get_disjoint_mut([from, to]) {
                tally.add_if(to, from, wanted);
            }
        };
        self.jumps.sort_by_key(|&(bit, ..)| bit);
        let mut jumps = self.jumps.iter().peekable();
        for bit in 0..width.min(64) {
            for link in &self.links {
                add_if(link.from + bit, link.to + bit, link.gate >> bit & 1 == 1);
            }
            while let Some(&(_, from, to)) = jumps.next_if(|jump| jump.0 == bit) {
                add_if(from, to, true);
            }
        }
    }
}

/// A state that only runs on to the next cell keeps its sum in a register.
fn scan<T: Tally>(line: &mut [T::Value], link: Link, tally: T) {
    let (first, rest) = line[link.from..=link.from + link.len()].split_at_mut(1);
    rest.iter_mut().enumerate().fold(&first[0], |before, (bit, next)| {
        tally.add_if(next, before, link.gate >> (bit % 64) & 1 == 1);
        next
    });
}
