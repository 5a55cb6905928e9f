//! ALS-XZ and the ALS-XY-wing: two or three almost locked sets in a row.
//!
//! Two sets are joined by a *restricted common* value if all its places in one see all its places
//! in the other, so that at most one of them has it. If the first set of a row lacks a value z, it
//! takes the value that joins it to the next, which loses that and takes the one after, until the
//! last takes z. So z leaves the cells that see every z of both ends.
//!
//! Two sets that are joined by two values take one each, and then use all their other values.

use super::almost_locked::AlmostLockedSet;
use super::link_graph::LinkGraph;
use super::links::{self, Ground, Group, StrongLink};
use crate::Technique;
use crate::bits::{Mask, bit, first, is_several, members, size};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::Tenths;
use crate::words::{Words, all_of};

/// The ratings of the two patterns, to which each cell adds a tenth.
const TENTHS_OF_XZ: Tenths = 65;
const TENTHS_OF_WING: Tenths = 70;

/// The sets of a position, the smallest first.
struct Sets<'a> {
    sets: Vec<AlmostLockedSet>,
    graph: LinkGraph<'a>,
    /// For each set, the nodes of its values in order.
    nodes: Vec<Vec<usize>>,
    /// For each node, the sets that have it.
    owners: Vec<Vec<usize>>,
    /// For each node, the cells of its rivals on its own value, folded into one word. Two nodes
    /// whose words share no bit have no such rival in common.
    signatures: Vec<u128>,
}

/// The ALS-XZ with the fewest cells.
pub(crate) fn xz(board: &PencilMarks, context: &mut Context, collector: &Collector) -> Found {
    let (all, mut easiest) = (Sets::new(board), Easiest::new(collector));
    context.spend(all.graph.work())?;
    for one in 0..all.sets.len() {
        let neighbours = all.neighbours(one);
        context.spend(20 * neighbours.len())?;
        for &(other, joints) in neighbours.iter().filter(|&&(other, _)| other > one) {
            let tenths = TENTHS_OF_XZ + all.cells(&[one, other]);
            if !easiest.wants(tenths) {
                break;
            }
            easiest.offer(if is_several(joints) {
                all.doubly_linked([one, other], joints, tenths)
            } else {
                all.row(&[one, other], &[first(joints)], Technique::AlsXz, tenths)
            });
        }
    }
    Ok(easiest.best)
}

/// The ALS-XY-wing with the fewest cells.
pub(crate) fn xy_wing(board: &PencilMarks, context: &mut Context, collector: &Collector) -> Found {
    let (all, mut easiest) = (Sets::new(board), Easiest::new(collector));
    context.spend(all.graph.work())?;
    for pivot in 0..all.sets.len() {
        let each_value = |(set, joints)| members(joints).map(move |value| (set, value));
        let wings: Vec<(usize, usize)> =
            all.neighbours(pivot).into_iter().flat_map(each_value).collect();
        let mut work = 10 * wings.len();
        for (index, &(one, x)) in wings.iter().enumerate() {
            for &(other, y) in &wings[index + 1..] {
                let (row, tenths) =
                    ([one, pivot, other], TENTHS_OF_WING + all.cells(&[one, pivot, other]));
                work += 3;
                if !easiest.wants(tenths) {
                    break;
                } else if x != y && one != other {
                    easiest.offer(all.row(&row, &[x, y], Technique::AlsXyWing, tenths));
                }
            }
        }
        context.spend(work)?;
        if context.is_done_with_extras() {
            break;
        }
    }
    Ok(easiest.best)
}

impl<'a> Sets<'a> {
    fn new(board: &'a PencilMarks<'a>) -> Self {
        let sets = AlmostLockedSet::all(board);
        let (graph, nodes) = LinkGraph::of_sets(board, &sets);
        let mut owners = vec![Vec::new(); graph.nodes.len()];
        for (set, nodes) in nodes.iter().enumerate() {
            nodes.iter().for_each(|&node| owners[node].push(set));
        }
        let signatures = graph.nodes.iter().map(|node| {
            let alike = node.rivals.iter().filter(|rival| rival.value == node.group.value);
            alike.fold(0, |all, rival| all | 1 << (rival.cell % u128::BITS as usize))
        });
        Self { signatures: signatures.collect(), sets, graph, nodes, owners }
    }

    fn cells(&self, sets: &[usize]) -> Tenths {
        sets.iter().map(|&set| self.sets[set].size() as Tenths).sum()
    }

    fn node(&self, set: usize, value: usize) -> usize {
        self.nodes[set][size(self.sets[set].values & (bit(value) - 1))]
    }

    /// The sets that are joined to one, in order, each with its restricted common values.
    fn neighbours(&self, set: usize) -> Vec<(usize, Mask)> {
        let mut found: Vec<(usize, Mask)> = Vec::new();
        for value in members(self.sets[set].values) {
            let weak = self.graph.nodes[self.node(set, value)].weak.iter();
            let alike = weak.filter(|&&node| self.graph.nodes[node].group.value == value);
            found.extend(
                alike.flat_map(|&node| &self.owners[node]).map(|&other| (other, bit(value))),
            );
        }
        found.sort_unstable();
        let of_each_set = found.chunk_by(|one, other| one.0 == other.0);
        of_each_set.map(|same| (same[0].0, same.iter().map(|&(_, value)| value).sum())).collect()
    }

    /// The candidates that see every place of a value in two sets.
    fn seeing_both(&self, [one, other]: [usize; 2], value: usize) -> Vec<Candidate> {
        let (one, other) = (self.node(one, value), self.node(other, value));
        if self.signatures[one] & self.signatures[other] == 0 {
            return Vec::new();
        }
        self.graph.common_rivals(one, other).filter(|rival| rival.value == value).collect()
    }

    /// What follows from a row of sets, with the value that joins each to the next.
    fn row(
        &self,
        row: &[usize],
        joints: &[usize],
        technique: Technique,
        tenths: Tenths,
    ) -> Option<Deduction> {
        let ends = [row[0], row[row.len() - 1]];
        let shared = self.sets[ends[0]].values & self.sets[ends[1]].values;
        let shared = joints.iter().fold(shared, |shared, &joint| shared & !bit(joint));
        let removals: Vec<Candidate> =
            members(shared).flat_map(|z| self.seeing_both(ends, z)).collect();
        let z = removals.first()?.value;
        let others = removals.iter().fold(0, |all, gone| all | bit(gone.value)) & !bit(z);
        let path = self.path(row, &[&[z], joints, &[z]].concat());
        Deduction::removing(technique, tenths, removals, move |words: &Words| {
            let closing = links::tell_chain(words, &path);
            if others == 0 {
                return closing;
            }
            words.say(format!(
                "The same goes for {} in place of {}.",
                all_of(words.values(others)),
                words.value(z)
            ));
            "Each of those values is in the first set of cells or in the last, so".to_owned()
        })
    }

    fn doubly_linked(&self, pair: [usize; 2], joints: Mask, tenths: Tenths) -> Option<Deduction> {
        let (x, y) = (first(joints), first(joints & !bit(first(joints))));
        let mut removals = [x, y].map(|value| self.seeing_both(pair, value)).concat();
        for set in pair {
            for value in members(self.sets[set].values & !bit(x) & !bit(y)) {
                let rivals = self.graph.nodes[self.node(set, value)].rivals.iter();
                removals.extend(rivals.filter(|rival| rival.value == value));
            }
        }
        removals.first()?;
        let path = self.path(&pair, &[x, y, x]);
        Deduction::removing(Technique::AlsXz, tenths, removals, move |words| {
            let closing = links::tell_loop(words, &path);
            format!(
                "{closing} each set of cells loses one of those values and uses all its others, so"
            )
        })
    }

    /// The strong link in each set of a row, from one of `values` to the next.
    fn path(&self, row: &[usize], values: &[usize]) -> Vec<StrongLink> {
        let link = |(&set, ends): (&usize, &[usize])| {
            let set = self.sets[set];
            let [lost, left] =
                [ends[0], ends[1]].map(|v| Group::new(v, set.holders(self.graph.board, v)));
            let ground = match set.size() {
                1 => Ground::Choice(Choice::Cell(lost.cells[0])),
                _ => Ground::Set(set),
            };
            StrongLink { lost, left, ground }
        };
        row.iter().zip(values.windows(2)).map(link).collect()
    }
}
