//! The hand-ins that a teacher has opened, as a table for each homework. Nothing of it is stored.

use std::collections::VecDeque;

use tutorials::{Lesson, Pack, Text, own};

use super::grading::{Grade, Grader};
use super::{hand_in, link};

#[derive(Default)]
pub struct Gradebook {
    pub tables: Vec<GradeTable>,
    /// Each file's name, and why it is in no table.
    pub refused: Vec<(String, Text)>,
    /// Files' names and texts.
    waiting: VecDeque<(String, String)>,
    /// With the student's name, and the table's place.
    grader: Option<(Grader, String, usize)>,
    /// So that one that is dropped twice counts once.
    seen: Vec<String>,
}

pub struct GradeTable {
    pub homework: Lesson,
    source: String,
    /// In order of name.
    pub rows: Vec<GradeRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradeRow {
    pub name: String,
    pub grades: Vec<Grade>,
}

impl Gradebook {
    pub(crate) fn add(&mut self, file: String, text: Result<String, Text>) {
        match text.map(|text| (link::id_of("", &text), text)) {
            Ok((id, _)) if self.seen.contains(&id) => {}
            Ok((id, text)) => {
                self.seen.push(id);
                self.waiting.push_back((file, text));
            }
            Err(why) => self.refused.push((file, why)),
        }
    }

    /// How many hand-ins have yet to be marked.
    pub fn left(&self) -> usize {
        self.waiting.len() + usize::from(self.grader.is_some())
    }

    pub(crate) fn work(&mut self, pack: &Pack, has_time: &mut dyn FnMut() -> bool) {
        while self.left() > 0 && has_time() {
            if let Some((mut grader, name, table)) = self.grader.take() {
                let rows = &mut self.tables[table].rows;
                match grader.work(has_time) {
                    Some(grades) => {
                        rows.insert(rows.partition_point(|row| row.name <= name), GradeRow { name, grades })
                    }
                    None => self.grader = Some((grader, name, table)),
                }
            } else if let Some((file, text)) = self.waiting.pop_front()
                && let Err(why) = self.start(&text, pack)
            {
                self.refused.push((file, why));
            }
        }
    }

    /// A hand-in whose homework has been changed gets a table of its own.
    fn start(&mut self, text: &str, pack: &Pack) -> Result<(), Text> {
        let hand_in::HandIn { name, homework: source, work } = hand_in::read(text)?;
        let place = self.tables.iter().position(|table| table.source == source).unwrap_or(self.tables.len());
        if place == self.tables.len() {
            let homework = own::read(&source, pack).map_err(|_| Text::DamagedFile)?;
            self.tables.push(GradeTable { homework, source, rows: Vec::new() });
        }
        self.grader = Some((Grader::new(&self.tables[place].homework, work), name, place));
        Ok(())
    }
}

impl GradeRow {
    /// Solved, tries and hints.
    pub fn totals(&self) -> [usize; 3] {
        [0, 1, 2].map(|figure| self.grades.iter().map(|grade| figures(grade)[figure]).sum())
    }
}

fn figures(grade: &Grade) -> [usize; 3] {
    [grade.is_solved.into(), grade.tries, grade.hints]
}

impl GradeTable {
    pub const FIGURES: [Text; 3] = [Text::ColumnSolved, Text::ColumnTries, Text::ColumnHints];

    /// Numbered, since a teacher's own may all have the same title.
    pub fn titles(&self) -> Vec<String> {
        let exercises = self.homework.body.exercises();
        (1..).zip(exercises).map(|(number, step)| format!("{number}. {}", step.passage.title)).collect()
    }

    /// With a byte-order mark, without which Excel does not read UTF-8.
    pub fn csv(&self, pack: &Pack) -> String {
        let names = Self::FIGURES.map(|text| pack.text(text));
        let of_each =
            self.titles().into_iter().flat_map(|title| names.map(|name| format!("{name}: {title}")));
        let head = [pack.text(Text::StudentName)].into_iter().chain(names).map(String::from).chain(of_each);
        let head: Vec<String> = head.map(|name| text_cell(&name)).collect();
        self.rows.iter().fold(format!("\u{feff}{}\r\n", head.join(",")), |csv, row| {
            let figures = row.totals().into_iter().chain(row.grades.iter().flat_map(figures));
            figures.fold(csv + &text_cell(&row.name), |csv, figure| format!("{csv},{figure}")) + "\r\n"
        })
    }
}

/// A spreadsheet takes `=1+1` for a formula and `007` for a number, even in quotes, but not after an apostrophe.
/// One that parts cells at semicolons would start a new one there.
fn text_cell(text: &str) -> String {
    let guard = if text.starts_with(char::is_alphabetic) { "" } else { "'" };
    format!("\"{guard}{}\"", text.replace('"', "\"\"").replace(';', ";'"))
}
