//! What each shape stands for. A role gives it its colour, and its class in an SVG.

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

const BLACK: Colour = [0, 0, 0];
const GREY: Colour = [95, 95, 95];
const WHITE: Colour = [255, 255, 255];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Paper,
    Title,
    SmallPrint,
    GridLine,
    Border,
    Given,
    /// A value that a player or the solver wrote.
    Entry,
    Candidate,
    Blocked,
    Shading,
    Path,
    PathEnd,
    Sum,
    WrongSum,
    Cage,
    /// The rim of a dot, a sign, or a clue in the margin.
    Clue,
    WhiteDot,
    BlackDot,
    Parity,
    Thermometer,
    Arrow,
    Whisper,
    Renban,
    Palindrome,
    RegionSum,
    Line,
    /// A row, column or box that a step lies in.
    House,
    NotedCell,
    TargetCell,
    /// A cell that loses a candidate.
    LosingCell,
    SuspectCell,
    WrongCell,
    /// The ring around a wrong or suspect value, and the stroke through a removed candidate.
    Fault,
    /// The discs behind the candidates of a step.
    Reason,
    Removed,
    Placed,
    /// The value that a step writes in.
    Placement,
    Link,
}

impl Role {
    /// The colours differ in lightness too, so that they survive a black-and-white printer.
    fn look(self) -> (&'static str, Colour) {
        match self {
            Self::Paper => ("paper", WHITE),
            Self::Title => ("title", BLACK),
            Self::SmallPrint => ("small-print", GREY),
            Self::GridLine => ("grid-line", GREY),
            Self::Border => ("border", BLACK),
            Self::Given => ("given", BLACK),
            Self::Entry => ("entry", [20, 80, 190]),
            Self::Candidate => ("candidate", [60, 60, 60]),
            Self::Blocked => ("blocked", [70, 70, 70]),
            Self::Shading => ("shading", [222, 226, 232]),
            Self::Path => ("path", [255, 222, 170]),
            Self::PathEnd => ("path-end", [255, 184, 92]),
            Self::Sum => ("sum", GREY),
            Self::WrongSum => ("wrong-sum", [200, 30, 30]),
            Self::Cage => ("cage", [30, 30, 30]),
            Self::Clue => ("clue", BLACK),
            Self::WhiteDot => ("white-dot", WHITE),
            Self::BlackDot => ("black-dot", BLACK),
            Self::Parity => ("parity", [205, 205, 205]),
            Self::Thermometer => ("thermometer", [200, 200, 200]),
            Self::Arrow => ("arrow", [135, 135, 135]),
            Self::Whisper => ("whisper", [105, 210, 115]),
            Self::Renban => ("renban", [232, 190, 248]),
            Self::Palindrome => ("palindrome", [175, 175, 175]),
            Self::RegionSum => ("region-sum", [135, 200, 250]),
            Self::Line => ("line", [250, 190, 110]),
            Self::House => ("house", [234, 242, 253]),
            Self::NotedCell => ("noted-cell", [255, 244, 190]),
            Self::TargetCell => ("target-cell", [208, 240, 208]),
            Self::LosingCell => ("losing-cell", [255, 234, 234]),
            Self::SuspectCell => ("suspect-cell", [255, 220, 175]),
            Self::WrongCell => ("wrong-cell", [255, 200, 200]),
            Self::Fault => ("fault", [200, 30, 30]),
            Self::Reason => ("reason", [255, 200, 60]),
            Self::Removed => ("removed", [255, 185, 185]),
            Self::Placed => ("placed", [110, 210, 120]),
            Self::Placement => ("placement", [0, 115, 45]),
            Self::Link => ("link", [110, 60, 190]),
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.look().0
    }

    pub(super) fn colour(self) -> Colour {
        self.look().1
    }
}
