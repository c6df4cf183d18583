use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "grid",
    title: "Walking a grid by rows and by columns",
    about: "Every cell of a square grid of floats is halved. By rows, each cache line serves \
        sixteen cells in turn. By columns it serves one, and has to stay in the cache until \
        the next column. Rows that lie a power of two apart make that worse, because a whole \
        column then falls on the same few cache sets: the padded grid shows how much of the \
        loss is due to that.",
    sources: &[KOROSTIN],
    counts: &[4096 * 4096],
    quick_count: 1024 * 1024,
    turns: 9,
    variants,
    claims: &[
        Claim::beats(
            "by-rows",
            "by-columns",
            "A grid with a power-of-two row stride is faster to walk by rows than by columns",
        ),
        Claim::beats(
            "padded-by-columns",
            "by-columns",
            "Walking a grid by columns is faster with a padded row stride than with a power \
            of two",
        ),
        Claim::beats(
            "padded-by-rows",
            "padded-by-columns",
            "A grid with a padded row stride is faster to walk by rows than by columns",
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
    stride: usize,
}

impl Grid {
    fn by_rows(&mut self) {
        for row in self.cells.columns_mut().value.chunks_exact_mut(self.stride) {
            row[..self.side].iter_mut().for_each(|value| *value *= 0.5);
        }
    }

    fn by_columns(&mut self) {
        let values = self.cells.columns_mut().value;
        for column in 0..self.side {
            values[column..].iter_mut().step_by(self.stride).for_each(|value| *value *= 0.5);
        }
    }

    fn checksum(&self) -> u64 {
        let rows = self.cells.columns().value.chunks_exact(self.stride);
        of_floats(rows.flat_map(|row| &row[..self.side]).map(|value| [*value]))
    }
}

fn walking(padding: usize, walk: fn(&mut Grid)) -> impl FnOnce(usize, u64) -> Workload<Grid> {
    move |count, _| {
        let (side, stride) = (count.isqrt(), count.isqrt().next_power_of_two() + padding);
        let grid = Grid { cells: soa_vec![Cell { value: FULL }; side * stride], side, stride };
        Workload::new(grid, walk, Grid::checksum)
            .restored_by(|grid| grid.cells.columns_mut().value.fill(FULL))
    }
}

fn variants(harness: &mut Harness) {
    let cell = size_of::<Cell>();
    harness.section(&format!("Halving every cell of {0} × {0}", harness.count.isqrt()));
    harness.add("by-rows", "By rows", cell, walking(0, Grid::by_rows));
    harness.add("by-columns", "By columns", cell, walking(0, Grid::by_columns));
    harness.add("padded-by-rows", "By rows, padded stride", cell, walking(PADDING, Grid::by_rows));
    harness.add(
        "padded-by-columns",
        "By columns, padded stride",
        cell,
        walking(PADDING, Grid::by_columns),
    );
}
