//! Filling a container from a parallel iterator.

use alloc::vec::Vec;

use rayon::prelude::*;

use crate::checked::SoaVec;
use crate::row::Soa;

impl<T: Soa + Send> ParallelExtend<T> for SoaVec<T> {
    fn par_extend<I: IntoParallelIterator<Item = T>>(&mut self, rows: I) {
        let push = |mut piece: Self, row| {
            piece.push(row);
            piece
        };
        let pieces: Vec<Self> = rows.into_par_iter().fold(Self::new, push).collect();
        self.reserve(pieces.iter().map(Self::len).sum());
        for mut piece in pieces {
            self.append(&mut piece);
        }
    }
}

impl<T: Soa + Send> FromParallelIterator<T> for SoaVec<T> {
    fn from_par_iter<I: IntoParallelIterator<Item = T>>(rows: I) -> Self {
        let mut container = Self::new();
        container.par_extend(rows);
        container
    }
}
