//! Finds the rows that are close to each other. See docs/architecture.md.
#![forbid(unsafe_code)]

mod cloud;
mod grid;
mod images;
mod methods;
mod pairs;
mod space;
mod table;
mod tiles;

pub use self::grid::Grid;
pub use self::pairs::Pairs;

/// A position in a [`Grid`]: an `[S; N]`, or any type that converts to and from one, such as a tuple
/// or one of glam's vectors.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no point for a `Grid<{N}, {S}>`",
    note = "give an `[{S}; {N}]`, or a type that converts to and from one",
    note = "for a slice of points, pass `points.iter().copied()`"
)]
pub trait Point<const N: usize, S>: Into<[S; N]> + From<[S; N]> {}

#[diagnostic::do_not_recommend]
impl<const N: usize, S, P: Into<[S; N]> + From<[S; N]>> Point<N, S> for P {}

/// Stable Rust takes an attribute on a closure only where that is an argument.
#[inline(always)]
fn with_one_call_site<A, F: FnMut(A)>(body: F) -> F {
    body
}
