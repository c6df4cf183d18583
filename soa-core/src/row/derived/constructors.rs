//! What `#[soa(flatten = Xyzw<_>, from = function)]` needs, for a type with no `From` of an array.

use core::marker::PhantomData;

/// Stands for `F` in `Xy`, `Xyz` or `Xyzw`, and says that `C` builds it.
///
/// It is not `Copy`, which keeps its impls of `Mirror` apart from those for `F` itself.
#[derive(Debug)]
pub struct BuiltBy<F, C>(PhantomData<fn() -> (F, C)>);

/// Calls the user's function. The derive implements it on a marker type, for the plain mirror `M`.
pub trait Constructor<M: Components> {
    /// The vector with these components.
    fn build(components: M::Array) -> M::Vector;
}

/// `Xy`, `Xyz` or `Xyzw`.
#[diagnostic::on_unimplemented(
    message = "`from` needs `Xy`, `Xyz` or `Xyzw` as the mirror",
    note = "remove `from`: a mirror of your own builds the field in its `join`"
)]
pub trait Components {
    /// The field's type.
    type Vector;
    /// Its components.
    type Array;
    /// The same mirror, with `C` to build the field.
    type BuiltBy<C>;
}
