//! Simple reasons why a board has no solution, from the plainest to the least plain.

use grid_core::{Budget, Conflict, Limits, Rule, Stop, count_of};

use crate::map::{EMPTY, Gap, Map, WALL};
use crate::reach::Reach;
use crate::{Moves, Numbrix};

impl Numbrix {
    /// A simple reason why there is no solution, found without search: a number used twice, two
    /// numbers too far apart, the colours of the chessboard, a cell that is cut off, and the like.
    /// `None` promises nothing.
    #[must_use]
    pub fn obstacle(&self) -> Option<Conflict> {
        let by_map = || find(&Map::new(self)?, &mut Budget::new(&Limits::new())).ok()?;
        self.check().conflicts().first().cloned().or_else(by_map)
    }
}

pub(crate) fn find(map: &Map, budget: &mut Budget) -> Result<Option<Conflict>, Stop> {
    budget.spend(4 * map.tiles.len() as u64)?;
    let tests = [separate_parts, distant_givens, colours, enclosed_given, dead_ends, leaf_blocks];
    match tests.iter().find_map(|test| test(map)) {
        None => out_of_reach(map, budget),
        found => Ok(found),
    }
}

fn conflict(map: &Map, spots: impl IntoIterator<Item = usize>, text: String) -> Option<Conflict> {
    let cells = spots.into_iter().map(|spot| map.position(spot)).collect();
    Some(Conflict::new(Rule::Path, cells, text))
}

/// `12 at r3c4`.
fn name(map: &Map, spot: usize) -> String {
    format!("{} at {}", map.tiles[spot], map.position(spot))
}

fn givens(map: &Map) -> impl Iterator<Item = (usize, usize)> + Clone {
    (1..=map.length).filter_map(|number| Some((number, map.given(number)?)))
}

/// The connected parts of the spots that are `inside`.
fn parts(map: &Map, inside: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let mut is_left: Vec<bool> = (0..map.tiles.len()).map(inside).collect();
    let mut parts = Vec::new();
    for first in map.open_spots() {
        if std::mem::take(&mut is_left[first]) {
            let (mut part, mut done) = (vec![first], 0);
            while let Some(&spot) = part.get(done) {
                part.extend(map.around(spot).filter(|&next| std::mem::take(&mut is_left[next])));
                done += 1;
            }
            parts.push(part);
        }
    }
    parts
}

fn separate_parts(map: &Map) -> Option<Conflict> {
    let parts = parts(map, |spot| map.tiles[spot] != WALL);
    let smallest = parts.iter().min_by_key(|part| part.len()).filter(|_| parts.len() > 1)?;
    let text = format!("{} is cut off from the rest of the board", map.position(smallest[0]));
    conflict(map, smallest.iter().copied(), text)
}

fn distant_givens(map: &Map) -> Option<Conflict> {
    let mut pairs = givens(map).zip(givens(map).skip(1));
    pairs.find_map(|((low, from), (high, to))| {
        let (steps, distance) = (high - low, map.distance(from, to));
        let fault = if distance > steps {
            format!("are too far apart: the way between them takes {distance} steps, not {steps}")
        } else if map.moves == Moves::Orthogonal && distance % 2 != steps % 2 {
            let [are, needs] = match distance % 2 {
                0 => ["the same colour", "different colours"],
                _ => ["different colours", "the same colour"],
            };
            format!("are on {are} of a chessboard, but {steps} steps always join cells of {needs}")
        } else {
            return None;
        };
        conflict(map, [from, to], format!("{} and {} {fault}", name(map, from), name(map, to)))
    })
}

fn colours(map: &Map) -> Option<Conflict> {
    let dark = map.dark_count();
    let (more, fewer) = (dark.max(map.length - dark), dark.min(map.length - dark));
    if map.moves == Moves::King || more == fewer {
        return None;
    }
    let board =
        format!("as a chessboard this has {more} cells of one colour and {fewer} of the other");
    if more > fewer + 1 {
        return conflict(map, [], format!("{board}, and the path changes colour at every step"));
    }
    let (number, spot) =
        givens(map).next().filter(|_| map.first_colour() != usize::from(dark == more))?;
    let (parity, cells) = if number % 2 == 1 { ("odd", more) } else { ("even", fewer) };
    let text = format!(
        "{} is on the wrong colour: {board}, and the {parity} numbers need the {cells}",
        name(map, spot)
    );
    conflict(map, [spot], text)
}

fn enclosed_given(map: &Map) -> Option<Conflict> {
    givens(map).find_map(|(number, spot)| {
        let room = map.around(spot).filter(|&next| map.tiles[next] == EMPTY).count();
        let missing = map.missing_beside(number);
        let fault = match missing.clone().nth(room)? {
            next if room == 0 => format!("no empty cell beside it for {next}"),
            next => format!("only one empty cell beside it, for both {} and {next}", number - 1),
        };
        conflict(map, [spot], format!("{} has {fault}", name(map, spot)))
    })
}

fn dead_ends(map: &Map) -> Option<Conflict> {
    let is_way = |&spot: &usize| match map.tiles[spot] {
        EMPTY => true,
        number => map.missing_beside(number.into()).next().is_some(),
    };
    let ways = |spot| map.neighbours(spot).filter(is_way).count();
    if let Some(spot) = map.empty_spots().find(|&spot| map.length > 1 && ways(spot) == 0) {
        return cut_off(map, spot);
    }
    let free_ends = [1, map.length].iter().filter(|&&end| map.given(end).is_none()).count();
    let dead: Vec<_> =
        map.empty_spots().filter(|&spot| ways(spot) == 1).take(free_ends + 1).collect();
    let at: Vec<_> = dead.iter().map(|&spot| map.position(spot)).collect();
    let text = match (free_ends, &at[..]) {
        (0, [one]) => format!("{one} is a dead end, and both ends of the path are elsewhere"),
        (1, [one, two]) => format!("{one} and {two} are dead ends, and the path has one end left"),
        (2, [one, two, three]) => {
            format!("{one}, {two} and {three} are dead ends, and the path has only two ends")
        }
        _ => return None,
    };
    conflict(map, dead, text)
}

fn cut_off(map: &Map, spot: usize) -> Option<Conflict> {
    let text = format!("{} is cut off: no missing number can reach it", map.position(spot));
    conflict(map, [spot], text)
}

/// A path passes through an articulation point once, so each leaf block holds an end of the path.
fn leaf_blocks(map: &Map) -> Option<Conflict> {
    // A search misses the block that it starts in, so the second starts at an articulation point.
    let root = *articulation_points(map, map.open_spots().next()?).first()?;
    let mut points = articulation_points(map, root).get(..3)?.to_vec();
    points.sort_unstable();
    points.dedup();
    let places: Vec<_> = points.iter().map(|&point| map.position(point).to_string()).collect();
    let text = format!(
        "three parts of the board have only one way in, through {}, and the path has only two ends",
        places.join(" or ")
    );
    conflict(map, points, text)
}

/// The articulation point of each leaf block, by Hopcroft and Tarjan's depth-first search.
fn articulation_points(map: &Map, root: usize) -> Vec<usize> {
    let (mut found_at, mut clock) = (vec![0; map.tiles.len()], 1);
    found_at[root] = clock;
    // Each spot being searched, its neighbours yet to try, its low link, and how many articulation
    // points had been found when it was entered.
    let mut stack = vec![(root, map.neighbours(root), clock, 0)];
    let mut points = Vec::new();
    while let Some((_, untried, earliest, _)) = stack.last_mut() {
        match untried.next() {
            Some(next) if found_at[next] == 0 => {
                clock += 1;
                found_at[next] = clock;
                stack.push((next, map.neighbours(next), clock, points.len()));
            }
            Some(next) => *earliest = found_at[next].min(*earliest),
            None => {
                let Some((_, _, reached, points_before)) = stack.pop() else { break };
                let Some((parent, _, earliest, _)) = stack.last_mut() else { break };
                *earliest = reached.min(*earliest);
                if reached >= found_at[*parent] && points.len() == points_before {
                    points.push(*parent);
                }
            }
        }
    }
    points
}

/// Counts steps round the givens and the blocked cells, and then the room in each empty region.
fn out_of_reach(map: &Map, budget: &mut Budget) -> Result<Option<Conflict>, Stop> {
    let regions = parts(map, |spot| map.tiles[spot] == EMPTY);
    let mut region_of = vec![0; map.tiles.len()];
    for (index, region) in regions.iter().enumerate() {
        region.iter().for_each(|&spot| region_of[spot] = index);
    }
    // For each region, how many numbers may go in it, and how many can go nowhere else.
    let mut demands = vec![(0, 0); regions.len()];
    let (mut reach, mut is_reached) = (Reach::new(map), vec![false; map.tiles.len()]);
    for gap in &map.gaps {
        let (mut room, mut options) = (0, Vec::new());
        // A gap lies wholly in one region.
        for (spot, _) in
            reach.of(gap).filter(|&(spot, _)| regions[region_of[spot]].len() >= gap.size)
        {
            (is_reached[spot], room) = (true, room + 1);
            if !options.contains(&region_of[spot]) {
                options.push(region_of[spot]);
            }
        }
        budget.spend(reach.work())?;
        if room < gap.size {
            return Ok(too_little_room(map, gap, room));
        }
        for &region in &options {
            demands[region].0 += gap.size;
            demands[region].1 += if options.len() == 1 { gap.size } else { 0 };
        }
    }
    if let Some(spot) = map.empty_spots().find(|&spot| !is_reached[spot]) {
        return Ok(cut_off(map, spot));
    }
    Ok(regions.into_iter().zip(demands).find_map(|(region, (may, must))| {
        let fault = match region.len() {
            size if may < size => format!("only {} can get there", count_of(may, "number")),
            size if must > size => format!("{must} numbers have nowhere else to go"),
            _ => return None,
        };
        let (at, cells) = (map.position(region[0]), count_of(region.len(), "cell"));
        conflict(map, region, format!("the empty region at {at} has {cells}, but {fault}"))
    }))
}

fn too_little_room(map: &Map, gap: &Gap, room: usize) -> Option<Conflict> {
    let ends = gap.before.into_iter().chain(gap.after);
    let names = ends.clone().map(|spot| name(map, spot)).collect::<Vec<_>>().join(" and ");
    let text = match room {
        0 if ends.clone().count() == 2 => {
            format!("no way through empty cells joins {names} in {} steps", gap.size + 1)
        }
        _ => format!(
            "the numbers {} to {} have only {} within reach of {names}",
            gap.first,
            gap.last(),
            count_of(room, "empty cell")
        ),
    };
    conflict(map, ends, text)
}
