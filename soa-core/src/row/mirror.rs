//! The `Mirror` trait.

use crate::row::Soa;

/// A struct that stands for another type in the columns, through `#[soa(flatten = M)]`.
///
/// Use it for a type that cannot derive `Soa`: another crate's, an enum, or flags to pack into a
/// byte. For vectors, [`Xy`](crate::Xy), [`Xyz`](crate::Xyz) and [`Xyzw`](crate::Xyzw) are ready
/// made. The field's views are the mirror's. Whole rows, and so `update`, have the field's own type.
///
/// ```
/// use soa_core::{Mirror, prelude::*};
/// use std::time::Duration;
///
/// #[derive(Soa, Clone, Copy)]
/// struct Clock { seconds: u64, nanos: u32 }
///
/// #[vectorize]
/// impl Mirror for Clock {
///     type Of = Duration;
///
///     fn split(time: Duration) -> Self {
///         Self { seconds: time.as_secs(), nanos: time.subsec_nanos() }
///     }
///
///     fn join(self) -> Duration {
///         Duration::from_secs(self.seconds).saturating_add(Duration::from_nanos(self.nanos.into()))
///     }
/// }
///
/// #[derive(Soa)]
/// struct Job { #[soa(flatten = Clock)] spent: Duration }
///
/// let mut jobs = soa_vec![Job { spent: Duration::from_millis(1500) }];
/// jobs.update(|job| job.spent *= 2);
/// assert_eq!(jobs.columns().spent.seconds, [3]);
/// ```
///
/// The conversions run whenever a whole row is read or written, so keep them cheap, and inline them.
/// **One that panics aborts the process**, because the row is only half stored by then. One that is
/// wrong gives wrong values, and never undefined behaviour.
///
/// A mirrored field cannot use its struct's generic parameters. A zero-sized field can only have a
/// zero-sized mirror.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a mirror of this field's type",
    label = "this cannot stand for the field",
    note = "`Xy`, `Xyz` and `Xyzw` need a `Copy` type that converts to and from an array of 2, 3 or 4 `f32`",
    note = "for other components write `Xyz<_, f64>`, say; for other types implement `Mirror` on a struct of your own"
)]
pub trait Mirror: Soa + Copy + Send + Sync + 'static {
    /// The field's own type.
    type Of: Copy;

    /// What to store for `value`.
    fn split(value: Self::Of) -> Self;

    /// The value that was stored.
    fn join(self) -> Self::Of;
}
