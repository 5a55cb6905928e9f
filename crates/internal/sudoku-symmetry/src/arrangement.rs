//! A board's shape, and an order of its rows and columns.

/// What decides a board's symmetries.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The rows of a box, and so of a *band*.
    pub box_height: usize,
    /// The columns of a box, and so of a *stack*.
    pub box_width: usize,
    /// Whether both long diagonals are houses.
    pub has_diagonals: bool,
}

impl Shape {
    pub(crate) fn side(self) -> usize {
        self.box_height * self.box_width
    }

    /// Whether the board is transposed, in each way that keeps its boxes.
    pub(crate) fn orientations(self) -> impl Iterator<Item = bool> {
        [false, true].into_iter().take(if self.box_height == self.box_width { 2 } else { 1 })
    }
}

/// A board, perhaps transposed, and then with its rows and columns in another order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub(crate) is_transposed: bool,
    /// The row that comes first, the one that comes second, and so on.
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
}

impl Arrangement {
    /// For each cell in reading order, the cell that moves there.
    pub fn sources(&self) -> impl Iterator<Item = usize> {
        let side = self.rows.len();
        let (down, across) = if self.is_transposed { (1, side) } else { (side, 1) };
        let row = move |row| self.columns.iter().map(move |column| row * down + column * across);
        self.rows.iter().flat_map(row)
    }

    /// The cells in this arrangement, with the digits renamed in the order in which they appear.
    pub fn form(&self, cells: &[u8]) -> impl Iterator<Item = u8> {
        let mut names = Names::<65>::new();
        self.sources().map(move |source| names.of(cells[source]))
    }
}

/// New names for the digits below `N`, handed out in the order of asking. A blank stays 0.
#[derive(Clone, Copy)]
pub(crate) struct Names<const N: usize> {
    names: [u8; N],
    used: u8,
}

impl<const N: usize> Names<N> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { names: [0; N], used: 0 }
    }

    #[inline(always)]
    pub(crate) fn of(&mut self, digit: u8) -> u8 {
        let name = &mut self.names[usize::from(digit) % N];
        let is_new = u8::from((*name == 0) & (digit != 0));
        self.used += is_new;
        *name |= self.used * is_new;
        *name
    }
}
