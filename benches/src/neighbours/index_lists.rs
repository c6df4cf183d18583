//! The usual grid for a `Vec`: a list of indices for each cell, which keeps its memory.

/// It is told its bounds, and its cells are one unit wide.
pub(super) struct IndexLists<const N: usize> {
    counts: [usize; N],
    cells: Vec<Vec<u32>>,
}

impl<const N: usize> IndexLists<N> {
    pub(super) fn new(size: [f32; N]) -> Self {
        let counts = size.map(|side| side.ceil() as usize);
        Self { counts, cells: vec![Vec::new(); counts.iter().product()] }
    }

    #[inline]
    fn cell_of(&self, point: [f32; N]) -> [usize; N] {
        std::array::from_fn(|axis| (point[axis] as u32 as usize).min(self.counts[axis] - 1))
    }

    pub(super) fn rebuild(&mut self, points: impl Iterator<Item = [f32; N]>) {
        self.cells.iter_mut().for_each(Vec::clear);
        for (row, point) in (0..).zip(points) {
            let cell = self.cell_of(point);
            let index = (0..N).rfold(0, |index, axis| index * self.counts[axis] + cell[axis]);
            self.cells[index].push(row);
        }
    }

    /// Visits each row in the cells around `point`.
    #[inline]
    pub(super) fn for_each_near(&self, point: [f32; N], mut visit: impl FnMut(usize)) {
        let cell = self.cell_of(point);
        let around =
            |axis: usize| cell[axis].saturating_sub(1)..(cell[axis] + 2).min(self.counts[axis]);
        for z in if N == 2 { 0..1 } else { around(N - 1) } {
            for y in around(1) {
                let line = (z * self.counts[1] + y) * self.counts[0];
                for rows in &self.cells[line..][around(0)] {
                    rows.iter().for_each(|&row| visit(row as usize));
                }
            }
        }
    }
}

impl IndexLists<2> {
    /// Visits, once, each two rows that are in the same cell or in cells that touch.
    #[inline]
    pub(super) fn for_each_pair(&self, mut visit: impl FnMut(usize, usize)) {
        let [width, height] = self.counts;
        for y in 0..height {
            for x in 0..width {
                let rows = &self.cells[y * width + x];
                let ahead = [(x + 1, y), (x.wrapping_sub(1), y + 1), (x, y + 1), (x + 1, y + 1)];
                for (place, &row) in rows.iter().enumerate() {
                    let mut meet = |others: &[u32]| {
                        others.iter().for_each(|&other| visit(row as usize, other as usize));
                    };
                    meet(&rows[place + 1..]);
                    for (x, y) in ahead {
                        if x < width && y < height {
                            meet(&self.cells[y * width + x]);
                        }
                    }
                }
            }
        }
    }
}
