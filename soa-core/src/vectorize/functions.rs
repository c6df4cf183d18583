//! Calls by path, as in `f32::sin(x)`. There `f32` may also be a module or a type of the user's.

/// The function that the user named, and std's function of that name.
pub struct Function<Named, Std>(pub Named, pub Std);

impl<Std> Function<Std, Std> {
    /// They are the same function, so this gives the replacement.
    #[inline]
    pub fn __soa_replace<R>(self, replacement: R) -> R {
        replacement
    }
}

/// Gives back a function that only shares its name with std's.
pub trait OtherFunction<Named> {
    /// The function that the user named.
    fn __soa_replace<R>(self, replacement: R) -> Named;
}

impl<Named, Std> OtherFunction<Named> for Function<Named, Std> {
    #[inline]
    fn __soa_replace<R>(self, _: R) -> Named {
        self.0
    }
}
