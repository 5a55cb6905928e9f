//! Workbooks: each sheet becomes the CSV that a spreadsheet would export, and is read as that.
//!
//! The sheets are joined into one document, so that an error can quote its row. A line that starts
//! with a form feed heads each, with a note on the sheet if it needs one.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use calamine::{Data, Reader, Sheets};

use crate::decode::MAX_DOCUMENT;
use crate::entry::Entries;
use crate::head::Head;
use crate::options::{Options, Shape};
use crate::plain;

const SHEET_START: &str = "\x0csheet\t";

/// The sides that a Sudoku with empty rows at its edge is taken to have.
const USUAL_SIDES: [u32; 6] = [4, 6, 8, 9, 16, 25];

/// The text of each cell that has any, by its row and column from 0.
type Sheet = BTreeMap<(u32, u32), String>;

/// The document of a workbook, or why it has none.
pub(crate) fn to_text(bytes: &[u8], options: &Options) -> Result<String, String> {
    let damaged = |error: calamine::Error| format!("this is no workbook that can be read: {error}");
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let mut text = String::new();
    for name in workbook.sheet_names() {
        let sheet = cells(&mut workbook, &name).map_err(damaged)?;
        write_sheet(&name, &sheet, options, &mut text)?;
    }
    Ok(text)
}

fn cells(workbook: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Result<Sheet, calamine::Error> {
    let mut sheet = Sheet::new();
    let mut add = |at, value: &Data| {
        let text = match value {
            Data::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
            _ => value.to_string(),
        };
        sheet.extend((!text.trim().is_empty()).then_some((at, text)));
    };
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell, since one cell far from the others would make a range of billions.
        let mut cells = match workbook.worksheet_cells_reader(name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(sheet),
            cells => cells?,
        };
        while let Some(cell) = cells.next_cell()? {
            add(cell.get_position(), &cell.get_value().clone().into());
        }
    } else {
        let range = workbook.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .for_each(|(row, column, value)| add((top + row as u32, left + column as u32), value));
    }
    Ok(sheet)
}

/// The first cell of a rectangle, and its rows and columns.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Area {
    start: (u32, u32),
    size: (u32, u32),
}

impl Area {
    fn around<'a>(cells: impl Iterator<Item = &'a (u32, u32)> + Clone) -> Option<Self> {
        let (rows, columns) = (cells.clone().map(|cell| cell.0), cells.map(|cell| cell.1));
        let start = (rows.clone().min()?, columns.clone().min()?);
        Some(Self {
            start,
            size: (
                (rows.max()? - start.0).saturating_add(1),
                (columns.max()? - start.1).saturating_add(1),
            ),
        })
    }

    /// `A1:I9`.
    fn name(self) -> String {
        let cell = |row: u32, column: u32| {
            let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
            let letters = places.fold(String::new(), |name, rest| {
                format!("{}{name}", char::from(b'A' + (rest % 26) as u8))
            });
            format!("{letters}{}", row + 1)
        };
        let (row, column) = self.start;
        format!("{}:{}", cell(row, column), cell(row + self.size.0 - 1, column + self.size.1 - 1))
    }
}

/// The board around `used`. A sheet does not keep the empty rows and columns at a board's edge.
fn board(used: Area, top: u32, largest: u32, options: &Options) -> Result<Area, String> {
    let (rows, columns) = used.size;
    let side = match options.kind.shape {
        Shape::SymbolSquare => {
            let needed = rows.max(columns).max(largest);
            USUAL_SIDES
                .into_iter()
                .find(|&side| side >= needed && side <= needed + 2 && rows.max(columns) + 2 >= side)
                .filter(|_| rows != columns || largest > rows || [5, 7].contains(&rows))
        }
        Shape::NumberSquare => {
            Some(rows.max(columns)).filter(|side| rows.min(columns) + 2 >= *side)
        }
        Shape::NumberGrid => Some(largest.isqrt())
            .filter(|side| side * side == largest && largest > rows.saturating_mul(columns)),
    };
    let stated = options
        .size
        .and_then(|(rows, columns)| Some((rows.try_into().ok()?, columns.try_into().ok()?)));
    let size = stated.or(side.map(|side| (side, side)));
    let Some(size) = size.filter(|size| size.0 >= rows && size.1 >= columns) else {
        return Ok(used);
    };
    let start = |first: u32, corner: u32, found: u32, needed: u32| match found == needed {
        true => Some(first),
        false => (first - corner + found <= needed).then_some(corner),
    };
    let start = start(used.start.0, top, rows, size.0).zip(start(used.start.1, 0, columns, size.1));
    start.map(|start| Area { start, size }).ok_or_else(|| {
        format!(
            "the cells in {} are part of a {}×{} board; move it to A1, or put dots in its corners",
            used.name(),
            size.0,
            size.1
        )
    })
}

fn write_sheet(
    name: &str,
    sheet: &Sheet,
    options: &Options,
    text: &mut String,
) -> Result<(), String> {
    let is_mark =
        |text: &str| text.trim().chars().count() <= 2 || text.trim().parse::<i32>().is_ok();
    let Some(mut area) = Area::around(sheet.keys()) else { return Ok(()) };
    let (mut note, mut titles) = (String::new(), Vec::new());
    // A lone board has nothing but titles above it.
    let below_words =
        sheet.iter().rfind(|(_, text)| !is_mark(text)).map_or(0, |(at, _)| at.0.saturating_add(1));
    let marks = sheet.range((below_words, 0)..);
    let has_titles_only = sheet.range(..(below_words, 0)).count() <= 3;
    if let Some(used) = Area::around(marks.clone().map(|(at, _)| at)).filter(|_| has_titles_only) {
        let largest = marks.filter_map(|(_, text)| text.trim().parse().ok()).max().unwrap_or(0);
        area = board(used, below_words, largest, options)
            .map_err(|message| format!("sheet {name}: {message}"))?;
        if area != used {
            note = format!(
                "sheet {name} has empty cells at its edge, and the board is read from {}",
                area.name()
            );
        }
        titles.extend(
            sheet.range(..(below_words, 0)).map(|(_, title)| title).filter(|title| !is_mark(title)),
        );
    }
    if u64::from(area.size.0) * u64::from(area.size.1)
        > MAX_DOCUMENT.saturating_sub(text.len()) as u64
    {
        return Err(format!("sheet {name} is too large to read"));
    }
    *text += &format!("{SHEET_START}{}\n", note.replace('\n', " "));
    titles.into_iter().for_each(|title| *text += &format!("{title}\n"));
    for row in (area.start.0..=u32::MAX).take(area.size.0 as usize) {
        for column in (area.start.1..=u32::MAX).take(area.size.1 as usize) {
            text.extend((column > area.start.1).then_some(','));
            match sheet.get(&(row, column)) {
                Some(cell) if area.size.1 > 1 && cell.contains([',', '"', '\n']) => {
                    *text += &format!("\"{}\"", cell.replace('"', "\"\""))
                }
                cell => *text += cell.map_or("", |cell| cell),
            }
        }
        text.push('\n');
    }
    Ok(())
}

pub(crate) fn recognises(head: &Head) -> bool {
    head.bytes.starts_with(SHEET_START.as_bytes())
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let (options, mut lines_above) = (options.clone(), 0);
    let sheets: Vec<String> = text.split(SHEET_START).skip(1).map(str::to_owned).collect();
    Box::new(sheets.into_iter().flat_map(move |sheet| {
        let (note, rows) = sheet.split_once('\n').unwrap_or_default();
        let entries = plain::read(Arc::new("\n".repeat(lines_above + 1) + rows), &options);
        lines_above += sheet.matches('\n').count();
        let note = note.to_owned();
        entries.map(move |found| {
            let mut entry = found?;
            if !note.is_empty() {
                entry.add_note(&note);
            }
            Ok(entry)
        })
    }))
}
