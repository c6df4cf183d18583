//! Mirrors for the vectors of any maths crate.

use core::fmt::{self, Debug, Display, Formatter};

use soa_core_derive::Soa;

use crate::row::Mirror;
use crate::row::derived::constructors::{BuiltBy, Components, Constructor};

/// `S` itself. Naming `F` through it spares a marker field, which would be one more column.
type Component<F, S> = <S as ComponentOf<F>>::Itself;

pub trait ComponentOf<F> {
    type Itself;
}

impl<F, S> ComponentOf<F> for S {
    type Itself = S;
}

macro_rules! vector {
    ($(#[$docs:meta])* $name:ident, $shared:ident, $mutable:ident, [x, $($axis:ident),*; $len:literal]) => {
        $(#[$docs])*
        #[derive(Soa)]
        #[soa(crate = "crate", derive(Fields))]
        pub struct $name<F, S = f32> {
            /// The `x` component, of type `S`.
            pub x: Component<F, S>,
            $(
                #[doc = concat!("The `", stringify!($axis), "` component.")]
                pub $axis: S,
            )*
        }

        impl<F, S: Copy> Copy for $name<F, S> {}

        impl<F, S: Copy> Clone for $name<F, S> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<F, S: Debug> Debug for $name<F, S> {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                let mut fields = out.debug_struct(stringify!($name));
                fields.field("x", &self.x)$(.field(stringify!($axis), &self.$axis))*.finish()
            }
        }

        impl<F, S: PartialEq> PartialEq for $name<F, S> {
            fn eq(&self, other: &Self) -> bool {
                self.x == other.x $(&& self.$axis == other.$axis)*
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F, S> Mirror for $name<F, S>
        where
            F: Copy + Into<[S; $len]> + 'static,
            S: Copy + Send + Sync + 'static,
            [S; $len]: Into<F>,
        {
            type Of = F;

            #[inline(always)]
            fn split(value: F) -> Self {
                let [x, $($axis),*] = value.into();
                Self { x, $($axis),* }
            }

            #[inline(always)]
            fn join(self) -> F {
                [self.x, $(self.$axis),*].into()
            }
        }

        #[doc(hidden)]
        impl<F, S> Components for $name<F, S> {
            type Vector = F;
            type Array = [S; $len];
            type BuiltBy<C> = $name<BuiltBy<F, C>, S>;
        }

        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<F, C, S> Mirror for $name<BuiltBy<F, C>, S>
        where
            F: Copy + Into<[S; $len]> + 'static,
            C: Constructor<$name<F, S>> + 'static,
            S: Copy + Send + Sync + 'static,
        {
            type Of = F;

            #[inline(always)]
            fn split(value: F) -> Self {
                let [x, $($axis),*] = value.into();
                Self { x, $($axis),* }
            }

            #[inline(always)]
            fn join(self) -> F {
                C::build([self.x, $(self.$axis),*])
            }
        }

        vector!(@get $name, $shared, $($axis),*);
        vector!(@get $name, $mutable, $($axis),*);

        impl<F, S> $mutable<'_, F, S>
        where
            $name<F, S>: Mirror,
        {
            /// Stores a whole vector.
            #[inline(always)]
            pub fn set(&mut self, value: <$name<F, S> as Mirror>::Of) {
                let value = $name::<F, S>::split(value);
                (*self.x, $(*self.$axis),*) = (value.x, $(value.$axis),*);
            }
        }
    };
    (@get $name:ident, $view:ident, $($axis:ident),*) => {
        impl<F, S: Copy> $view<'_, F, S>
        where
            $name<F, S>: Mirror,
        {
            /// The whole vector.
            #[inline(always)]
            pub fn get(&self) -> <$name<F, S> as Mirror>::Of {
                $name::<F, S> { x: *self.x, $($axis: *self.$axis),* }.join()
            }
        }

        impl<F, S: Copy> Display for $view<'_, F, S>
        where
            $name<F, S>: Mirror<Of: Display>,
        {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                self.get().fmt(out)
            }
        }
    };
}

vector! {
    /// The [`Mirror`] of a vector `F` with two components of type `S`. See [`Xyz`].
    Xy, XyRef, XyMut, [x, y; 2]
}

vector! {
    /// The [`Mirror`] of a vector `F` with three components of type `S`, which it stores as three
    /// columns.
    ///
    /// `F` is any `Copy` type that converts to and from `[S; 3]`, as the vectors of glam, mint,
    /// nalgebra and ultraviolet do. In the attribute, `_` stands for the field's type.
    ///
    /// The field's views have `x`, `y` and `z`. The row views also have `get() -> F`, and the mutable
    /// one has `set(F)`. With `{}` they print as `F` does. To name a view, write `Ref<'_, Xyz<Vec3>>`.
    ///
    /// # Examples
    ///
    /// ```
    /// use glam::{DVec2, Vec3};
    /// use soa_core::{Xy, Xyz, prelude::*};
    ///
    /// #[derive(Soa)]
    /// struct Ship {
    ///     #[soa(flatten = Xyz<_>)] pos: Vec3,
    ///     #[soa(flatten = Xy<_, f64>)] chart: DVec2,
    /// }
    ///
    /// let mut ships = soa_vec![Ship { pos: Vec3::X, chart: DVec2::ZERO }];
    /// ships.update(|ship| ship.pos += Vec3::Y);
    /// ships.at_mut(0).chart.set(DVec2::new(3.0, 4.0));
    /// assert_eq!(ships.at(0).pos.get(), Vec3::new(1.0, 1.0, 0.0));
    /// assert_eq!(format!("{:.1}", ships.at(0).chart), "[3.0, 4.0]");
    /// assert_eq!(ships.columns().chart.y, [4.0]);
    /// ```
    Xyz, XyzRef, XyzMut, [x, y, z; 3]
}

vector! {
    /// The [`Mirror`] of a vector `F` with four components of type `S`. See [`Xyz`].
    ///
    /// glam's `Quat` has no `From<[f32; 4]>`, so name the function that builds it:
    /// `#[soa(flatten = Xyzw<_>, from = Quat::from_array)]`.
    ///
    /// glam's `Vec4` and `Quat` are SIMD types already, and their arithmetic keeps a loop scalar
    /// unless glam's `scalar-math` feature is on. See [`Quaternion`](crate::Quaternion).
    Xyzw, XyzwRef, XyzwMut, [x, y, z, w; 4]
}
