//! Candidates in their cells, and a step on top of them: discs, strokes and a chain's arrows.

use std::collections::HashMap;

use grid_core::{Link, Position};

use super::lattice::Canvas;
use crate::Diagram;
use crate::candidates::{Candidates, Part};
use crate::partition::square;
use crate::picture::role::Role;
use crate::picture::scene::{Area, Point, Scene, Style, length, towards};

/// Where candidates are no digits of an alphabet, a cell shows this many across, and as many down.
const LIST_SIDE: usize = 3;

// Sizes, as parts of a cell's side.
const INSET: f32 = 0.06;
/// The room that a cage takes at the top of a cell, and at its other sides.
const CAGED_INSETS: [f32; 2] = [0.29, 0.12];
const LINK_LINE: f32 = 0.028;
const LINK_DASH: f32 = 0.075;
const LINK_HEAD: f32 = 0.12;

// Sizes, as parts of the room for one candidate.
const TEXT_SIZE: f32 = 0.88;
const TEXT_WIDTH: f32 = 0.9;
const DISC_RADIUS: f32 = 0.52;
const STRIKE_LINE: f32 = 0.075;

/// A link bows by this part of its length, within these parts of a cell, to miss other candidates.
const BOW: f32 = 0.1;
const BOW_LIMITS: [f32; 2] = [0.16, 0.42];
const ARC_PIECES: usize = 24;

/// How many candidates stand side by side in a cell; 0 if there are none.
pub(super) fn across(board: &Diagram<'_>) -> usize {
    match board.symbol_count() {
        _ if board.candidates.is_empty() => 0,
        Some(symbols) => (symbols.max(2) - 1).isqrt() + 1,
        None => LIST_SIDE,
    }
}

/// A candidate, or the `…` for those that a cell has no room for.
struct Spot {
    value: Option<i64>,
    part: Part,
    area: Area,
}

pub(super) fn draw(canvas: &mut Canvas<'_>) {
    let board = canvas.board;
    let mut spots = Vec::new();
    for (cell, candidates) in board.shown_candidates() {
        let at = Position::from_index(cell, board.size().1);
        spots.extend(lay_out(canvas, at, &candidates).into_iter().map(|spot| (at, spot)));
    }
    let room = |spot: &Spot| spot.area.width.min(spot.area.height);
    for (_, spot) in &spots {
        draw_disc(canvas.scene, spot.area.centre(), room(spot), spot.part);
    }
    let place = |(at, spot): &(Position, Spot)| {
        Some(((*at, spot.value?), (spot.area.centre(), DISC_RADIUS * room(spot))))
    };
    let places: HashMap<_, _> = spots.iter().filter_map(place).collect();
    for link in board.step.iter().flat_map(|step| step.links()) {
        draw_link(canvas, link, &places);
    }
    for (_, spot) in &spots {
        let label = spot.value.map_or("…".to_owned(), |value| canvas.writing.label(value));
        let fitting = TEXT_WIDTH * spot.area.width / canvas.writing.width(&label);
        let size = fitting.min(TEXT_SIZE * room(spot));
        let style = match spot.part {
            Part::Plain => Style::regular(size, Role::Candidate),
            _ => Style::bold(size, Role::Candidate),
        };
        canvas.scene.text(label, spot.area.centre(), style);
    }
}

/// A digit has the same place in every cell. Other numbers are listed, the step's own before any.
fn lay_out(canvas: &Canvas<'_>, at: Position, candidates: &Candidates) -> Vec<Spot> {
    let (board, side) = (canvas.board, canvas.side);
    let [top, rim] = if board.has_cages() { CAGED_INSETS } else { [INSET; 2] };
    let [left, cell_top] = canvas.corner(square(at));
    let area = |slot: usize, columns: usize, rows: usize| {
        let width = (1.0 - 2.0 * rim) * side / columns as f32;
        let height = (1.0 - top - rim) * side / rows as f32;
        let left = left + rim * side + (slot % columns) as f32 * width;
        Area { left, top: cell_top + top * side + (slot / columns) as f32 * height, width, height }
    };
    if let Some(symbols) = board.symbol_count() {
        let columns = across(board);
        let spot = |(&value, &part): (&i64, &Part)| {
            let area = area(value as usize - 1, columns, symbols.div_ceil(columns));
            Spot { value: Some(value), part, area }
        };
        return candidates.range(1..=symbols as i64).map(spot).collect();
    }
    let mut listed: Vec<_> = candidates.iter().map(|(&value, &part)| (Some(value), part)).collect();
    if listed.len() > LIST_SIDE * LIST_SIDE {
        listed.sort_by_key(|&(_, part)| part == Part::Plain);
        listed.truncate(LIST_SIDE * LIST_SIDE - 1);
        listed.sort_by_key(|&(value, _)| value);
        listed.push((None, Part::Plain));
    }
    let columns = if listed.len() > 4 { LIST_SIDE } else { 2 };
    let spot = |(slot, (value, part))| {
        let Area { left, top, width, height } = area(slot, columns, columns);
        // Few candidates have more room across, and are no taller for it.
        let spare = height * (1.0 - columns as f32 / LIST_SIDE as f32);
        Spot {
            value,
            part,
            area: Area { left, top: top + spare / 2.0, width, height: height - spare },
        }
    };
    listed.into_iter().enumerate().map(spot).collect()
}

/// The disc behind a candidate. A stroke or a ring tells the parts apart without colour.
fn draw_disc(scene: &mut Scene, centre @ [x, y]: Point, room: f32, part: Part) {
    let (radius, line) = (DISC_RADIUS * room, STRIKE_LINE * room);
    match part {
        Part::Plain => {}
        Part::Reason => scene.disc(centre, radius, Role::Reason),
        Part::Placed => {
            scene.disc(centre, radius, Role::Placed);
            scene.ring(centre, radius, line, Role::Placement);
        }
        Part::Removed => {
            let reach = 0.8 * radius;
            scene.disc(centre, radius, Role::Removed);
            scene.stroke([[x - reach, y - reach], [x + reach, y + reach]], line, Role::Fault);
        }
    }
}

/// An arrow between the nearest candidates of the link's two ends, from rim to rim of their discs.
fn draw_link(
    canvas: &mut Canvas<'_>,
    link: &Link<i64>,
    places: &HashMap<(Position, i64), (Point, f32)>,
) {
    let side = canvas.side;
    let place = |one: &(Position, i64)| {
        places.get(one).copied().unwrap_or_else(|| (canvas.centre(one.0), 0.3 * side))
    };
    let pairs = link.from().iter().flat_map(|from| link.to().iter().map(move |to| [from, to]));
    let distance = |[from, to]: &[(Point, f32); 2]| length(from.0, to.0);
    let nearest =
        pairs.map(|pair| pair.map(place)).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let Some(ends @ [(from, from_radius), (to, to_radius)]) = nearest else { return };

    let bow = (BOW * distance(&ends)).clamp(BOW_LIMITS[0] * side, BOW_LIMITS[1] * side);
    let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
    let aside = [middle[0] + to[1] - from[1], middle[1] + from[0] - to[0]];
    let control = towards(middle, aside, 2.0 * bow);
    let [from, to] = [towards(from, control, from_radius), towards(to, control, to_radius)];
    let point = |piece: usize| {
        let done = piece as f32 / ARC_PIECES as f32;
        let weights = [(1.0 - done).powi(2), 2.0 * done * (1.0 - done), done * done];
        [0, 1].map(|axis| {
            weights[0] * from[axis] + weights[1] * control[axis] + weights[2] * to[axis]
        })
    };
    draw_arrow(canvas.scene, (0..=ARC_PIECES).map(point).collect(), side, link.is_strong());
}

fn draw_arrow(scene: &mut Scene, points: Vec<Point>, side: f32, is_strong: bool) {
    if let [.., before, tip] = points[..] {
        scene.arrowhead([before, tip], LINK_HEAD * side, LINK_LINE * side, Role::Link);
    }
    match is_strong {
        true => scene.stroke(points, LINK_LINE * side, Role::Link),
        false => scene.dashes(points, LINK_LINE * side, LINK_DASH * side, Role::Link),
    }
}

/// One of the signs of a step, for the key that explains them.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::picture) enum KeyEntry {
    Candidate(Part),
    Link { is_strong: bool },
}

/// The signs that these boards use, each with its meaning.
pub(in crate::picture) fn key(boards: &[Diagram<'_>]) -> Vec<(KeyEntry, &'static str)> {
    let mut used = Vec::new();
    for board in boards {
        let parts = board.shown_candidates().into_values().flat_map(Candidates::into_values);
        let links = board.step.iter().flat_map(|step| step.links());
        let links = links.map(|link| KeyEntry::Link { is_strong: link.is_strong() });
        for entry in parts.map(KeyEntry::Candidate).chain(links) {
            used.extend((!used.contains(&entry)).then_some(entry));
        }
    }
    let all = [
        (KeyEntry::Candidate(Part::Reason), "gives the reason"),
        (KeyEntry::Candidate(Part::Removed), "is removed"),
        (KeyEntry::Candidate(Part::Placed), "is placed"),
        (KeyEntry::Link { is_strong: true }, "strong link: if not this, then that"),
        (KeyEntry::Link { is_strong: false }, "weak link: if this, then not that"),
    ];
    all.into_iter().filter(|(entry, _)| used.contains(entry)).collect()
}

impl KeyEntry {
    /// Its width, as a part of the size of the text.
    pub(in crate::picture) fn width(self) -> f32 {
        if matches!(self, Self::Link { .. }) { 2.0 } else { 1.0 }
    }

    /// Draws the sign around `[x, y]`, for text of this size.
    pub(in crate::picture) fn draw(self, scene: &mut Scene, [x, y]: Point, size: f32) {
        match self {
            Self::Candidate(part) => draw_disc(scene, [x, y], size, part),
            Self::Link { is_strong } => {
                draw_arrow(scene, vec![[x - size, y], [x + size, y]], 4.0 * size, is_strong);
            }
        }
    }
}
