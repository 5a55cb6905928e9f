//! Pencil marks: the spots that each missing number may take, updated as numbers are written.
//!
//! A candidate stays while the numbers before and after it have candidates on two different
//! neighbours. This is arc consistency along the path, which a person finds by counting steps
//! through the empty cells.

use grid_core::{Budget, Marks, Stop};
use search_kit::{bit_set, bits};

use crate::map::{EMPTY, Map};
use crate::reach::Reach;

/// A number, or a spot: either must have exactly one candidate in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Number(usize),
    Spot(usize),
}

/// A number and a spot.
pub(super) type Candidate = (usize, usize);

/// For each of some subjects, a set of bits and its size.
struct Sets {
    words: usize,
    bits: Vec<u64>,
    sizes: Vec<u16>,
}

impl Sets {
    fn new(sets: usize, members: usize) -> Self {
        let words = members.div_ceil(64);
        Self { words, bits: vec![0; sets * words], sizes: vec![0; sets] }
    }

    #[inline]
    fn has(&self, set: usize, member: usize) -> bool {
        bit_set::contains(&self.bits, 64 * set * self.words + member)
    }

    /// Puts in a member that is out, or takes out one that is in. Returns the new size.
    #[inline]
    fn toggle(&mut self, set: usize, member: usize, change: i16) -> u16 {
        bit_set::toggle(&mut self.bits, 64 * set * self.words + member);
        self.sizes[set] = self.sizes[set].wrapping_add_signed(change);
        self.sizes[set]
    }

    fn members(&self, set: usize) -> impl Iterator<Item = usize> {
        let words = self.bits[set * self.words..][..self.words].iter().enumerate();
        let members = words.flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit));
        members.take(self.sizes[set].into())
    }
}

pub(super) struct Candidates<'a> {
    pub(super) map: &'a Map,
    /// The map's tiles, with the numbers written since.
    pub(super) tiles: Vec<u16>,
    /// The spot of each number, with a 0 for each that is missing and at both ends.
    places: Vec<u16>,
    /// The numbers written since the givens, in order.
    pub(super) written: Vec<Candidate>,
    /// Every subject that has come down to one candidate, oldest first. Some are written by now.
    pub(super) singles: Vec<Subject>,
    /// A subject that has lost all its candidates.
    pub(super) wiped_out: Option<Subject>,
    by_number: Sets,
    by_spot: Sets,
    /// The candidates eliminated since the last [`commit`](Self::commit), and how many are
    /// propagated.
    eliminated: Vec<[u16; 2]>,
    propagated: usize,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(map: &'a Map, budget: &mut Budget) -> Result<Self, Stop> {
        let (numbers, spots) = (map.length + 2, map.tiles.len());
        let mut candidates = Self {
            map,
            tiles: map.tiles.clone(),
            places: [&[0], &map.givens[..], &[0]].concat(),
            written: Vec::new(),
            singles: Vec::new(),
            wiped_out: None,
            by_number: Sets::new(numbers, spots),
            by_spot: Sets::new(spots, numbers),
            eliminated: Vec::new(),
            propagated: 0,
        };
        budget.spend((spots + numbers * spots / 512) as u64)?;
        for number in 1..=map.length {
            map.given(number).inspect(|&spot| candidates.insert((number, spot)));
        }
        let mut reach = Reach::new(map);
        for gap in &map.gaps {
            if map.is_halved() {
                // Marks can tell a path from its reverse, so 1 may be on either colour.
                budget.spend((map.length * map.length) as u64)?;
                for spot in map.empty_spots() {
                    (1..=map.length).for_each(|number| candidates.insert((number, spot)));
                }
                continue;
            }
            for (spot, numbers) in reach.of(gap) {
                budget.spend(1 + numbers.iter().len() as u64)?;
                numbers.iter().for_each(|number| candidates.insert((number, spot)));
            }
        }
        candidates.singles =
            candidates.subjects().filter(|&subject| candidates.size(subject) == 1).collect();
        for number in 1..=map.length {
            for candidate in candidates.of(Subject::Number(number)).collect::<Vec<_>>() {
                candidates.eliminate_if_unsupported(candidate);
                budget.spend(2)?;
            }
            candidates.propagate(budget)?;
            candidates.commit();
        }
        Ok(candidates)
    }

    /// The spot of a number, if it is on the path and written.
    #[inline]
    pub(super) fn place(&self, number: usize) -> Option<usize> {
        Some(usize::from(self.places[number])).filter(|&spot| spot != 0)
    }

    /// Every number that is missing and every spot that is empty.
    pub(super) fn subjects(&self) -> impl Iterator<Item = Subject> {
        let numbers = (1..=self.map.length).map(Subject::Number);
        let spots = (0..self.tiles.len()).map(Subject::Spot);
        numbers.chain(spots).filter(|&subject| self.is_open(subject))
    }

    #[inline]
    pub(super) fn is_open(&self, subject: Subject) -> bool {
        match subject {
            Subject::Number(number) => self.places[number] == 0,
            Subject::Spot(spot) => self.tiles[spot] == EMPTY,
        }
    }

    /// How many candidates a subject has.
    #[inline]
    pub(super) fn size(&self, subject: Subject) -> usize {
        match subject {
            Subject::Number(number) => self.by_number.sizes[number].into(),
            Subject::Spot(spot) => self.by_spot.sizes[spot].into(),
        }
    }

    pub(super) fn of(&self, subject: Subject) -> impl Iterator<Item = Candidate> {
        let (sets, set) = match subject {
            Subject::Number(number) => (&self.by_number, number),
            Subject::Spot(spot) => (&self.by_spot, spot),
        };
        sets.members(set).map(move |member| match subject {
            Subject::Number(_) => (set, member),
            Subject::Spot(_) => (member, set),
        })
    }

    /// Writes a number that has a candidate there, and eliminates what that rules out.
    pub(super) fn write(
        &mut self,
        (number, spot): Candidate,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        (self.tiles[spot], self.places[number]) = (number as u16, spot as u16);
        self.written.push((number, spot));
        let others = self.of(Subject::Number(number)).chain(self.of(Subject::Spot(spot)));
        for other in others.filter(|&candidate| candidate != (number, spot)).collect::<Vec<_>>() {
            self.eliminate(other);
        }
        budget.spend(10)?;
        self.propagate(budget)
    }

    /// Eliminates for good the candidates that `marks` leave out. False if there are none.
    pub(super) fn keep_to(&mut self, marks: &Marks, budget: &mut Budget) -> Result<bool, Stop> {
        let empty =
            self.map.empty_spots().filter(|&spot| marks.get(self.map.position(spot)).is_some());
        let struck: Vec<Candidate> = (empty.flat_map(|spot| self.of(Subject::Spot(spot))))
            .filter(|&(number, spot)| !marks.allows(self.map.position(spot), number as u32))
            .collect();
        struck.iter().for_each(|&candidate| self.eliminate(candidate));
        self.propagate(budget)?;
        self.commit();
        Ok(!struck.is_empty())
    }

    /// Makes all that has been written so far permanent.
    pub(super) fn commit(&mut self) {
        self.eliminated.clear();
        self.propagated = 0;
    }

    /// Goes back to the last [`commit`](Self::commit), when these many numbers and singles were
    /// listed.
    pub(super) fn undo(&mut self, written: usize, singles: usize) {
        while let Some([number, spot]) = self.eliminated.pop() {
            self.insert((number.into(), spot.into()));
        }
        for (number, spot) in self.written.drain(written..) {
            (self.tiles[spot], self.places[number]) = (EMPTY, 0);
        }
        self.singles.truncate(singles);
        (self.wiped_out, self.propagated) = (None, 0);
    }

    #[inline]
    fn insert(&mut self, (number, spot): Candidate) {
        self.by_number.toggle(number, spot, 1);
        self.by_spot.toggle(spot, number, 1);
    }

    #[inline]
    fn eliminate(&mut self, (number, spot): Candidate) {
        self.eliminated.push([number as u16, spot as u16]);
        let left = [self.by_number.toggle(number, spot, -1), self.by_spot.toggle(spot, number, -1)];
        for (subject, left) in [Subject::Number(number), Subject::Spot(spot)].into_iter().zip(left)
        {
            match left {
                0 => _ = self.wiped_out.get_or_insert(subject),
                1 => self.singles.push(subject),
                _ => {}
            }
        }
    }

    #[inline]
    fn eliminate_if_unsupported(&mut self, (number, spot): Candidate) {
        if !self.by_number.has(number, spot) {
            return;
        }
        let sides = |other: usize| {
            let marked =
                self.map.around(spot).map(|next| u32::from(self.by_number.has(other, next)));
            let sides = marked.fold(0, |sides, is_marked| sides << 1 | is_marked);
            if (1..=self.map.length).contains(&other) { sides } else { u32::MAX }
        };
        let (before, after) = (sides(number - 1), sides(number + 1));
        if before == 0 || after == 0 || (before | after).is_power_of_two() {
            self.eliminate((number, spot));
        }
    }

    fn propagate(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let map = self.map;
        while let Some(&[number, spot]) = self.eliminated.get(self.propagated)
            && self.wiped_out.is_none()
        {
            self.propagated += 1;
            for next in map.around(spot.into()) {
                self.eliminate_if_unsupported((usize::from(number) - 1, next));
                self.eliminate_if_unsupported((usize::from(number) + 1, next));
            }
            budget.spend(2 * map.offsets().len() as u64)?;
        }
        Ok(())
    }
}
