//! The public face of a [`Board`](crate::Board), written once for the three crates.

/// Defines `$name`, a crate's own board type, with the verbs that every solver crate has.
#[macro_export]
macro_rules! public_board {
    ($(#[$documentation:meta])* $name:ident) => {
        pub use $crate::exports::{Game, HintError, Link, Marks, Mistake, MoveError, Restricted};
        pub use $crate::exports::{
            Alphabet, AlphabetError, Analysis, Backtracker, BoardError, BoxShape, Cell, Check,
            Conflict, Count, Disguise, Drawing, Engine, GenerateError, Generated, Grade, Grid, GridError,
            GridText, Limits, Look, Mark, Options, Outcome, ParseError, Place, Position, Progress,
            Puzzle, Rating, Recipe, Rule, Rules, Setting, ShapeError, Solutions, Step, Stop, Symmetry,
            Technique, Verdict,
        };

        $(#[$documentation])*
        ///
        /// Its cells hold 1 to the side, or 0 for a blank; an [`Alphabet`] gives them their
        /// symbols. Givens may clash: such a board can be shown and checked, and has no solution.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name($crate::Board);

        impl $name {
            /// A board with no givens, in the usual boxes and alphabet for its side.
            pub fn empty(side: usize) -> Result<Self, BoardError> {
                $crate::Board::empty($crate::Kind::$name, side).map(Self)
            }

            /// A board with these cells, in the usual boxes and alphabet for its side.
            pub fn from_grid(grid: Grid) -> Result<Self, BoardError> {
                $crate::Board::from_grid($crate::Kind::$name, grid).map(Self)
            }

            /// Reads a board. The side, boxes and alphabet are inferred unless `options` has them.
            pub fn from_text(text: &GridText, options: &Options) -> Result<Self, ParseError> {
                $crate::Board::from_text($crate::Kind::$name, text, options).map(Self)
            }

            /// A board with the same boxes and alphabet, and these cells.
            pub fn with_grid(&self, grid: Grid) -> Result<Self, BoardError> {
                self.0.with_grid(grid).map(Self)
            }

            /// The same cells in boxes of another shape.
            pub fn with_boxes(self, boxes: BoxShape) -> Result<Self, BoardError> {
                self.0.with_boxes(boxes).map(Self)
            }

            /// The same values in other symbols.
            pub fn with_alphabet(self, alphabet: Alphabet) -> Result<Self, BoardError> {
                self.0.with_alphabet(alphabet).map(Self)
            }

            /// The cells.
            pub fn grid(&self) -> &Grid {
                self.0.grid()
            }

            /// The number of rows, of columns and of symbols.
            pub fn side(&self) -> usize {
                self.0.side()
            }

            /// The shape of the boxes.
            pub fn boxes(&self) -> BoxShape {
                self.0.boxes()
            }

            /// The symbols that it was read in and is displayed in.
            pub fn alphabet(&self) -> &Alphabet {
                self.0.alphabet()
            }

            /// The options that read other text, such as an answer, as a board like this one.
            pub fn options(&self) -> Options {
                self.0.options()
            }

            /// What was assumed if the text could be read in two ways, as a clause to show.
            pub fn assumption(&self) -> Option<String> {
                self.0.assumption()
            }

            /// The plain rules, for the generic [`Backtracker`] or to build a variant on.
            pub fn rules(&self) -> impl Rules + Clone + Send + Sync + use<> {
                self.0.rules()
            }

            /// A solution. `None` is a proof that there is none.
            #[must_use]
            pub fn solve(&self) -> Option<Self> {
                self.solve_within(&Limits::new()).solution()
            }

            /// A solution, unless `limits` stop the search first.
            pub fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
                self.0.solve_within(limits).map(Self)
            }

            /// A solution other than `known`. `Unsolvable` proves that there is no other.
            pub fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
                self.0.solve_other_within(&known.0, limits).map(Self)
            }

            /// The number of solutions. A sparse board has too many to count: see
            /// [`count_within`](Self::count_within).
            pub fn count(&self) -> Count {
                self.count_within(&Limits::new())
            }

            /// The number of solutions, as far as `limits` allow.
            pub fn count_within(&self, limits: &Limits) -> Count {
                self.0.count_within(limits)
            }

            /// Whether there is exactly one solution.
            pub fn is_unique(&self) -> bool {
                Puzzle::is_unique(self)
            }

            /// Every solution, each once.
            pub fn solutions(&self) -> Solutions<Self> {
                self.solutions_within(&Limits::new())
            }

            /// [`solutions`](Self::solutions), as far as `limits` allow.
            pub fn solutions_within(&self, limits: &Limits) -> Solutions<Self> {
                self.0.solutions_within(limits).wrapped(Self)
            }

            /// One board for all that are the same in disguise. For a classic 9×9 that is the
            /// minlex form, with the pattern of givens least before the digits are.
            #[must_use]
            pub fn canonical(&self) -> Self {
                Puzzle::canonical_within(self, &Limits::new()).expect("it has one, and nothing stops it")
            }

            /// The same puzzle in a disguise that is chosen by `seed`.
            #[must_use]
            pub fn shuffled(&self, seed: u64) -> Self {
                let disguised = self.random_disguise(seed).and_then(|it| self.disguised(&it));
                disguised.expect("its own disguise fits it")
            }

            /// Whether the grid as it stands is a solution, with every rule that it breaks.
            pub fn check(&self) -> Check {
                self.0.check()
            }

            /// A simple reason why there is no solution: givens that clash, a cell in which
            /// nothing fits, or a symbol with no place in a house. `None` proves nothing.
            #[must_use]
            pub fn obstacle(&self) -> Option<Conflict> {
                self.0.obstacle()
            }

            /// The next step that a person could take; `None` for a full board.
            pub fn hint(&self) -> Analysis<Option<Step>> {
                self.hint_within(&Limits::new())
            }

            /// [`hint`](Self::hint), unless `limits` stop it first.
            pub fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
                self.0.hint_within(limits)
            }

            /// Every step from the puzzle to its solution.
            pub fn explain(&self) -> Analysis<Vec<Step>> {
                self.explain_within(&Limits::new())
            }

            /// [`explain`](Self::explain), unless `limits` stop it first.
            pub fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
                self.0.explain_within(limits)
            }

            /// How hard it is for a person, and the hardest technique that it needs.
            pub fn rate(&self) -> Analysis<Rating> {
                self.rate_within(&Limits::new())
            }

            /// [`rate`](Self::rate), unless `limits` stop it first.
            pub fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
                self.0.rate_within(limits)
            }

            /// A new puzzle with exactly one solution, in this board's boxes and alphabet.
            /// This board's cells play no part.
            pub fn generate(&self, recipe: &Recipe) -> Result<Generated<Self>, GenerateError> {
                self.generate_within(recipe, &Limits::new())
            }

            /// [`generate`](Self::generate), unless `limits` stop it first.
            pub fn generate_within(
                &self,
                recipe: &Recipe,
                limits: &Limits,
            ) -> Result<Generated<Self>, GenerateError> {
                Ok(self.0.generate_within(recipe, limits)?.map(Self))
            }
        }

        impl Puzzle for $name {
            type Cell = u32;
            type Technique = Technique;
            type Error = BoardError;

            fn look(&self) -> Look {
                self.0.look()
            }

            fn instructions(&self) -> String {
                self.0.instructions()
            }

            fn grid(&self) -> &Grid {
                self.grid()
            }

            fn with_grid(&self, grid: Grid) -> Result<Self, BoardError> {
                self.with_grid(grid)
            }

            fn check(&self) -> Check {
                self.check()
            }

            fn obstacle(&self) -> Option<Conflict> {
                self.obstacle()
            }

            fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
                self.solve_within(limits)
            }

            fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
                self.solve_other_within(known, limits)
            }

            fn count_within(&self, limits: &Limits) -> Count {
                self.count_within(limits)
            }

            fn solutions_within(&self, limits: &Limits) -> Solutions<Self> {
                self.solutions_within(limits)
            }

            fn canonical_disguise(&self, limits: &Limits) -> Result<Disguise, Stop> {
                self.0.canonical_disguise(limits)
            }

            fn random_disguise(&self, seed: u64) -> Option<Disguise> {
                self.0.random_disguise(seed)
            }

            fn solutions_among(&self, marks: &Marks, limits: &Limits) -> Solutions<Self> {
                self.0.solutions_among(marks, limits).wrapped(Self)
            }

            fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
                self.hint_within(limits)
            }

            fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
                self.explain_within(limits)
            }

            fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
                self.rate_within(limits)
            }

            fn candidates_at(&self, at: Position) -> Option<Vec<u32>> {
                self.0.candidates_at(at)
            }

            fn techniques(&self) -> Vec<Technique> {
                self.0.techniques()
            }

            fn solve_among(
                &self,
                marks: &Marks,
                known: Option<&Self>,
                limits: &Limits,
            ) -> Outcome<Self> {
                self.0.solve_among(marks, known.map(|known| &known.0), limits).map(Self)
            }

            fn count_among(&self, marks: &Marks, limits: &Limits) -> Count {
                self.0.count_among(marks, limits)
            }

            fn steps_from(
                &self,
                marks: &Marks,
                solution: &Self,
                limits: &Limits,
                take: &mut dyn FnMut(Step) -> ::std::ops::ControlFlow<()>,
            ) -> Result<(), Stop> {
                self.0.steps_from(marks, &solution.0, limits, take)
            }

            fn steps_using(
                &self,
                technique: Technique,
                marks: &Marks,
                solution: &Self,
                limits: &Limits,
            ) -> Result<Vec<Step>, Stop> {
                self.0.steps_using(technique, marks, &solution.0, limits)
            }

            fn rate_from(
                &self,
                marks: &Marks,
                solution: &Self,
                limits: &Limits,
            ) -> Result<Rating, Stop> {
                self.0.rate_from(marks, &solution.0, limits)
            }

            fn generate_within(
                &self,
                recipe: &Recipe,
                limits: &Limits,
            ) -> Result<Generated<Self>, GenerateError> {
                self.generate_within(recipe, limits)
            }
        }

        /// Reads one board: rows with or without spaces and rules, or all its cells on one line.
        impl ::std::str::FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                Self::from_text(&text.parse()?, &Options::new())
            }
        }

        impl TryFrom<Grid> for $name {
            type Error = BoardError;

            fn try_from(grid: Grid) -> Result<Self, BoardError> {
                Self::from_grid(grid)
            }
        }

        /// Its `grid`, `boxes`, `diagonals` and `alphabet`.
        #[cfg(feature = "serde")]
        impl $crate::serde::Serialize for $name {
            fn serialize<S: $crate::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.0.save(to)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::Board::restore($crate::Kind::$name, from).map(Self)
            }
        }

        /// Draws the board with its boxes ruled; `{:#}` writes it on one line.
        ///
        /// That line holds the cells and nothing else. `parse` gives it the usual boxes, so 3×2
        /// boxes come back as 2×3, and infers its alphabet anew. To save a board whole, use the
        /// `serde` feature, or read the line with `from_text` and the board's `options`.
        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&self.0, f)
            }
        }
    };
}

/// Defines `Batch`, the bulk call for 9×9 puzzles of the kind `$kind`, and their form as bytes.
#[macro_export]
macro_rules! public_batch {
    ($(#[$documentation:meta])* $kind:ident) => {
        $(#[$documentation])*
        ///
        /// A puzzle is 81 values in reading order, 0 for a blank; a value above 9 makes it
        /// unsolvable. Limits apply to each puzzle, and answers come in the order of the puzzles.
        /// A batch keeps its memory between calls and allocates nothing for each puzzle. It uses
        /// one thread: give each thread a batch of its own.
        #[derive(Debug)]
        pub struct Batch($crate::EngineBatch);

        impl Batch {
            /// Working memory, ready for any number of calls.
            pub fn new() -> Self {
                Self($crate::EngineBatch::new($crate::Kind::$kind.variant()))
            }

            /// A solution of each puzzle.
            pub fn solve(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Outcome<[u8; 81]>] {
                self.0.solve(puzzles, limits)
            }

            /// The number of solutions of each puzzle.
            pub fn count(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Count] {
                self.0.count(puzzles, limits)
            }
        }

        impl $kind {
            /// A 9×9 board from its values in reading order, 0 for a blank, as [`Batch`] has them.
            pub fn from_bytes(values: &[u8; 81]) -> Result<Self, BoardError> {
                let mut grid = Grid::square(9);
                grid.cells_mut().copy_from_slice(&values.map(u32::from));
                Self::from_grid(grid)
            }

            /// The values in reading order, 0 for a blank; `None` unless the board is 9×9.
            pub fn to_bytes(&self) -> Option<[u8; 81]> {
                let values: [u32; 81] = self.grid().cells().try_into().ok()?;
                Some(values.map(|value| value as u8))
            }
        }

        impl Default for Batch {
            fn default() -> Self {
                Self::new()
            }
        }
    };
}
