//! A book with its title page, contents, chapters and answers; or a class's worksheets and keys.

use super::card::View;
use super::item::Item;
use super::pages::Pages;
use super::role::Role;
use super::scene::{Anchor, Style};
use super::section::{Entry, Section};
use super::text::{MAX_TITLE_LINES, Words, printable, unshown_warning};
use super::walk::Flow;
use crate::words::counted;

// The title page's lengths, as parts of the width of its room.
const TITLE_SIZE: f32 = 0.09;
const SUBTITLE_SIZE: f32 = 0.042;
const ORNAMENT_SIDE: f32 = 0.42;
/// The most lines of the title there.
const MAX_COVER_LINES: usize = 5;

// The lengths of the contents, in points.
const HEADING_SIZE: f32 = 18.0;
const LINE_SIZE: f32 = 11.0;
const LINE_HEIGHT: f32 = 22.0;
const CONTENTS_TOP: f32 = 56.0;
/// The columns for the puzzles' numbers and for the page's.
const NUMBERS_WIDTH: f32 = 115.0;
const PAGE_WIDTH: f32 = 40.0;

/// What is to be printed.
#[derive(Clone, Debug)]
pub struct Book {
    /// On the title page, or over each worksheet.
    pub title: String,
    /// The lines under the title on the title page: a subtitle, an author.
    pub credits: Vec<String>,
    /// The puzzles.
    pub contents: Contents,
}

/// A book's puzzles.
#[derive(Clone, Debug)]
pub enum Contents {
    /// One book. Its puzzles are numbered through all the chapters.
    Chapters(Vec<Chapter>),
    /// A sheet for each pupil, and then the key to each.
    Worksheets(Vec<Worksheet>),
}

/// Puzzles that start on a new page.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// Over each of its pages.
    pub title: String,
    /// The puzzles on a page, if not as in the rest of the book.
    pub per_page: Option<usize>,
    /// Its puzzles.
    pub items: Vec<Item>,
}

/// One pupil's puzzles.
#[derive(Clone, Debug)]
pub struct Worksheet {
    /// Without one, the sheet is known by its number.
    pub name: Option<String>,
    /// Its puzzles.
    pub items: Vec<Item>,
}

impl Book {
    pub(super) fn items(&self) -> Vec<&Item> {
        match &self.contents {
            Contents::Chapters(all) => all.iter().flat_map(|one| &one.items).collect(),
            Contents::Worksheets(all) => all.iter().flat_map(|one| &one.items).collect(),
        }
    }

    pub(super) fn arrange(&self, pages: &mut Pages<'_>) {
        let title = checked(&self.title, "the book's title", pages);
        match &self.contents {
            Contents::Chapters(chapters) => {
                self.add_title_page(&title, pages);
                add_chapters(chapters, pages);
                pages.number_from(1);
            }
            Contents::Worksheets(sheets) => add_worksheets(&title, sheets, pages),
        }
    }

    /// The title and the credits, and the first puzzle as an ornament.
    fn add_title_page(&self, title: &str, pages: &mut Pages<'_>) {
        pages.turn_page(title.to_owned());
        let (room, font, items) = (pages.room(), pages.font, self.items());
        let unit = room.width.min(room.height * 0.7);
        let [mut heading, mut credits] = [(); 2].map(|()| Words::new(font, room.width));
        if !heading.add(title, Style::bold(TITLE_SIZE * unit, Role::Title), MAX_COVER_LINES) {
            pages.warnings.push("the book's title is too long, and is cut short".to_owned());
        }
        for line in &self.credits {
            let line = checked(line, "the title page", pages);
            credits.add(&line, Style::regular(SUBTITLE_SIZE * unit, Role::Title), MAX_TITLE_LINES);
        }
        let count = counted(items.len() as u64, "puzzle", "puzzles");
        let answers =
            if items.iter().any(|item| item.solution.is_some()) { " with answers" } else { "" };
        credits.add(&(count + answers), Style::regular(SUBTITLE_SIZE * unit, Role::SmallPrint), 1);

        let (gap, ornament) = (TITLE_SIZE * unit / 2.0, ORNAMENT_SIDE * unit);
        let words = heading.height() + gap + credits.height();
        let spare = room.height - words - 3.0 * gap - ornament;
        let (middle, top) = (room.centre()[0], room.top + 0.4 * spare.max(0.0));
        heading.draw(pages.scene(), [middle, top]);
        credits.draw(pages.scene(), [middle, top + heading.height() + gap]);
        if let Some(item) = items.first().filter(|_| spare > 0.0) {
            let figure = item.figure(View::Puzzle, font).with_small_sums();
            let side = ornament / figure.extent().into_iter().fold(0.0, f32::max);
            let top = top + words + 3.0 * gap + figure.margins()[1] * side;
            figure.draw(pages.scene(), [middle - figure.size()[0] * side / 2.0, top], side);
        }
    }
}

/// `text` fit to print, with a warning for what the font lacks.
fn checked(text: &str, place: &str, pages: &mut Pages<'_>) -> String {
    pages.warnings.extend(unshown_warning(text, place, pages.font));
    printable(text)
}

/// The table of contents, the chapters and the answers.
fn add_chapters(chapters: &[Chapter], pages: &mut Pages<'_>) {
    let lines_on_a_page = (((pages.room().height - CONTENTS_TOP) / LINE_HEIGHT) as usize).max(1);
    let contents = pages.scenes.len();
    let has_answers =
        chapters.iter().flat_map(|one| &one.items).any(|item| item.solution.is_some());
    for page in 0..(chapters.len() + usize::from(has_answers)).div_ceil(lines_on_a_page) {
        pages.turn_page(if page == 0 { "Contents" } else { "" }.to_owned());
    }

    let per_page = pages.setup.per_page;
    let (mut all, mut lines) = (Vec::<Entry<'_>>::new(), Vec::new());
    for (chapter, number) in chapters.iter().zip(1..) {
        let title = checked(&chapter.title, &format!("the title of chapter {number}"), pages);
        let (first, page) = (all.len(), pages.scenes.len() + 1);
        all.extend(chapter.items.iter().zip(first + 1..));
        let section = Section { heading: Some(&title), ..Section::new(View::Puzzle) };
        pages.setup.per_page = chapter.per_page.or(per_page);
        section.add(&all[first..], pages);
        let numbers = section.numbers(&all[first..]);
        lines.push([title, numbers, page.to_string()]);
    }
    pages.setup.per_page = per_page;
    if has_answers {
        lines.push(["Answers".to_owned(), String::new(), (pages.scenes.len() + 1).to_string()]);
        Section { may_spread: false, ..Section::new(View::Solution) }.add(&all, pages);
    }
    for (lines, index) in lines.chunks(lines_on_a_page).zip(contents..) {
        write_contents(lines, index, pages);
    }
}

/// Fills the page with this index. A line has a title, the puzzles' numbers, and a page's.
fn write_contents(lines: &[[String; 3]], index: usize, pages: &mut Pages<'_>) {
    let (room, font) = (pages.room_on(index), pages.font);
    let (scene, right) = (&mut pages.scenes[index], room.left + room.width);
    let heading = Style::bold(HEADING_SIZE, Role::Title);
    scene.text("Contents", [room.centre()[0], room.top + HEADING_SIZE * 0.65], heading);
    let (style, small) =
        (Style::regular(LINE_SIZE, Role::Title), Style::regular(LINE_SIZE, Role::SmallPrint));
    for ([title, numbers, page], line) in lines.iter().zip(0_u16..) {
        let top = room.top + CONTENTS_TOP + f32::from(line) * LINE_HEIGHT;
        let mut words = Words::new(font, room.width - NUMBERS_WIDTH - PAGE_WIDTH);
        words.add(title, style.anchored(Anchor::Start), 1);
        words.draw(scene, [room.left, top - words.height() / 2.0]);
        scene.text(numbers, [right - PAGE_WIDTH, top], small.anchored(Anchor::End));
        scene.text(page, [right, top], style.anchored(Anchor::End));
        let rule = top + LINE_HEIGHT / 2.0;
        scene.stroke([[room.left, rule], [right, rule]], 0.6, Role::Shading);
    }
}

/// All the sheets and then all the keys, so that the front can be handed out.
fn add_worksheets(title: &str, sheets: &[Worksheet], pages: &mut Pages<'_>) {
    for view in [View::Puzzle, View::Solution] {
        for (sheet, number) in sheets.iter().zip(1..) {
            let name =
                sheet.name.as_ref().map(|name| checked(name, &format!("name {number}"), pages));
            let label = name.clone().unwrap_or_else(|| format!("Sheet {number}"));
            let (key, first) = (format!("Key: {label}"), pages.scenes.len());
            let section = match view {
                View::Puzzle => Section {
                    view,
                    heading: Some(title),
                    pupil: Some(name.as_deref().unwrap_or("")),
                    may_spread: true,
                },
                View::Solution => Section { heading: Some(&key), ..Section::new(view) },
            };
            section.add(&sheet.items.iter().zip(1..).collect::<Vec<_>>(), pages);
            let (count, label) =
                (pages.scenes.len() - first, if view == View::Puzzle { &label } else { &key });
            for page in 0..count {
                pages.scenes[first + page].name =
                    if page == 0 { label.clone() } else { String::new() };
                pages.footer(first + page, format!("{label} · page {} of {count}", page + 1));
            }
        }
    }
}
