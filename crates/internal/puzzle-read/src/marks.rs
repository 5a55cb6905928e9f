//! The marks that the user says are blanks, or blocked cells.

/// Characters that plain text gives a job of their own, so that a row of them is not seen as one.
const SYNTAX: &str = "#%+=~:'`!^<>";

/// Marks that mean what the user says, whatever they usually mean.
#[derive(Clone, Debug, Default)]
pub struct StatedMarks {
    blank: Vec<String>,
    blocked: Vec<String>,
}

impl StatedMarks {
    /// Adds blanks. Commas or spaces separate them, and punctuation needs neither: `0,-1` or `+?`.
    pub fn add_blank(&mut self, marks: &str) {
        self.blank.extend(list(marks));
    }

    /// Adds marks of blocked cells, in the same form. No mark at all stands for an empty field.
    pub fn add_blocked(&mut self, marks: &str) {
        self.blocked.extend(list(marks));
    }

    /// Whether no mark is stated.
    pub fn is_empty(&self) -> bool {
        self.blank.is_empty() && self.blocked.is_empty()
    }

    pub(crate) fn has_blocked(&self) -> bool {
        !self.blocked.is_empty()
    }

    pub(crate) fn is_blank(&self, mark: &str) -> bool {
        self.blank.iter().any(|blank| blank == spelling(mark))
    }

    pub(crate) fn is_blocked(&self, mark: &str) -> bool {
        self.blocked.iter().any(|blocked| blocked == spelling(mark))
    }

    /// Whether a stated mark would be taken for a comment or a frame.
    pub(crate) fn has_syntax(&self) -> bool {
        SYNTAX.chars().any(|character| self.stand_in(character).is_some())
    }

    /// A plain character that means the same as a stated one that has a job in plain text.
    pub(crate) fn stand_in(&self, character: char) -> Option<char> {
        let mark = &*character.encode_utf8(&mut [0; 4]).to_owned();
        let free = |choices: &str, is_taken: fn(&Self, &str) -> bool| {
            choices.chars().find(|choice| !is_taken(self, &choice.to_string()))
        };
        if !SYNTAX.contains(character) {
            None
        } else if self.is_blocked(mark) {
            free("xX", Self::is_blank)
        } else {
            free("._*-", Self::is_blocked).filter(|_| self.is_blank(mark))
        }
    }
}

/// A mark without its padding: `__` is `_`, and `00` is `0`. A number such as `11` stays.
pub(crate) fn spelling(mark: &str) -> &str {
    match mark.chars().next() {
        Some(first) if !matches!(first, '1'..='9') && mark.chars().all(|other| other == first) => {
            &mark[..first.len_utf8()]
        }
        _ => mark,
    }
}

fn list(marks: &str) -> Vec<String> {
    let mut list = Vec::new();
    for word in marks.split([',', ' ']).filter(|word| !word.is_empty()) {
        if word.contains(char::is_alphanumeric) {
            list.push(spelling(word).to_owned());
        } else {
            list.extend(word.chars().map(String::from));
        }
    }
    if list.is_empty() { vec![String::new()] } else { list }
}
