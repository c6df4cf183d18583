use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "grid",
    title: "Walking a grid by rows and by columns",
    about: "Every cell of a square grid of floats, 4096 a side, is halved. By rows, each cache line \
        serves sixteen cells in turn. By columns it serves one, and has to last until the next \
        column. A width that is a power of two makes that worse, because a whole column then falls \
        on the same few cache sets: the padded grid shows how much of the loss is due to that.",
    sources: &[KOROSTIN],
    counts: &[4096 * 4096],
    quick_count: 1024 * 1024,
    tries: 9,
    rows,
    claims: &[
        Claim::more("by-columns", "by-rows", "Walking by columns is slower than by rows"),
        Claim::more(
            "by-columns",
            "padded-by-columns",
            "A power-of-two width makes it slower still",
        ),
        Claim::more(
            "padded-by-columns",
            "padded-by-rows",
            "With a padded width, columns are still slower",
        ),
    ],
    ..Experiment::USUAL
};

/// One cache line.
const PADDING: usize = 16;
/// Large enough that a try's halvings never reach the denormals, which are slow.
const FULL: f32 = 1e30;

#[derive(Soa, Clone)]
struct Cell {
    value: f32,
}

struct Grid {
    cells: SoaVec<Cell>,
    side: usize,
    width: usize,
}

impl Grid {
    fn by_rows(&mut self) {
        for row in self.cells.columns_mut().value.chunks_exact_mut(self.width) {
            row[..self.side].iter_mut().for_each(|value| *value *= 0.5);
        }
    }

    fn by_columns(&mut self) {
        let values = self.cells.columns_mut().value;
        for column in 0..self.side {
            values[column..].iter_mut().step_by(self.width).for_each(|value| *value *= 0.5);
        }
    }

    fn checksum(&self) -> u64 {
        let rows = self.cells.columns().value.chunks_exact(self.width);
        of_floats(rows.flat_map(|row| &row[..self.side]).map(|value| [*value]))
    }
}

fn walking(padding: usize, walk: fn(&mut Grid)) -> impl FnOnce(usize, u64) -> Workload<Grid> {
    move |count, _| {
        let (side, width) = (count.isqrt(), count.isqrt() + padding);
        let grid = Grid { cells: soa_vec![Cell { value: FULL }; side * width], side, width };
        Workload::new(grid, walk, Grid::checksum)
            .reset(|grid| grid.cells.columns_mut().value.fill(FULL))
    }
}

fn rows(harness: &mut Harness) {
    let cell = size_of::<Cell>();
    harness.section("Halving every cell");
    harness.add("by-rows", "By rows", cell, walking(0, Grid::by_rows));
    harness.add("by-columns", "By columns", cell, walking(0, Grid::by_columns));
    harness.add("padded-by-rows", "By rows, padded width", cell, walking(PADDING, Grid::by_rows));
    harness.add(
        "padded-by-columns",
        "By columns, padded width",
        cell,
        walking(PADDING, Grid::by_columns),
    );
}
