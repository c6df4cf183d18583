//! Judges from a function's text how much stack it needs once it is optimised.
//!
//! The size of a type that is defined elsewhere is unknown. But a value stays on the stack only if
//! its address is needed, and that shows: it is borrowed, indexed by a variable, or changed in place.

use std::collections::HashMap;

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{
    Block, Expr, FnArg, Ident, Item, Local, Macro, Pat, Path, ReceiverKind, Signature, Stmt, Type,
};

use super::sizes::{LargeNames, is_constant};
use crate::tokens::text;
use crate::vectorize::variables::is_comparison;
use crate::vectorize::{math, places};

/// Macros that are known to declare nothing.
const PLAIN_MACROS: [&str; 12] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "cfg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "matches",
    "panic",
    "todo",
    "unimplemented",
    "unreachable",
];
const PRIMITIVES: [&str; 16] = [
    "f32", "f64", "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128",
    "isize", "bool", "char",
];
/// Methods of numbers and vectors, beside those that `math` replaces.
const NUMERIC_METHODS: [&str; 20] = [
    "abs",
    "ceil",
    "cross",
    "distance",
    "dot",
    "floor",
    "fract",
    "length",
    "length_squared",
    "lerp",
    "max",
    "min",
    "mul_add",
    "norm",
    "normalize",
    "powi",
    "recip",
    "round",
    "signum",
    "sqrt",
];

pub(super) fn seems_small(signature: &Signature, body: &Block, large: &LargeNames) -> bool {
    let mut uses = Uses::default();
    signature.inputs.iter().for_each(|input| uses.parameter(input));
    uses.visit_block(body);
    let needs_room = uses.owned.values().any(|value| value.is_in_memory && !value.is_operand);
    let has_large_value = large.occur_in(|search| {
        search.visit_signature(signature);
        search.visit_block(body);
    });
    !(needs_room || uses.is_opaque || has_large_value)
}

/// What a value was made from. The less that is, the less it says about the value's size.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// Like `Vec2::new(x, y)`.
    #[default]
    Parts,
    /// Like `Tile::filled(colour)` or `Tile::EMPTY`.
    Little,
    /// Like `Tile::new()`.
    Nothing,
}

impl Origin {
    fn of(expr: &Expr) -> Self {
        match (is_made_from_nothing(expr), is_made_from_little(expr)) {
            (true, _) => Self::Nothing,
            (false, true) => Self::Little,
            (false, false) => Self::Parts,
        }
    }
}

/// A variable of unknown size.
#[derive(Default)]
struct Owned {
    origin: Origin,
    is_in_memory: bool,
    /// It takes part in arithmetic, so it is a number or a vector.
    is_operand: bool,
}

#[derive(Default)]
struct Uses {
    owned: HashMap<Ident, Owned>,
    /// A macro or a temporary may need any amount of room.
    is_opaque: bool,
}

impl Uses {
    fn parameter(&mut self, input: &FnArg) {
        match input {
            FnArg::Receiver(it) if matches!(it.kind, ReceiverKind::Reference(..)) => {}
            FnArg::Receiver(it) => self.own(it.self_token.into(), Origin::Parts),
            FnArg::Typed(it) if is_small_type(&it.ty) => {}
            FnArg::Typed(it) => self.own_all(&it.pat, Origin::Parts),
        }
    }

    fn own(&mut self, name: Ident, origin: Origin) {
        let value = self.owned.entry(name).or_default();
        value.origin = value.origin.max(origin);
    }

    fn own_all(&mut self, pattern: &Pat, origin: Origin) {
        match pattern {
            Pat::Ident(it) => self.own(it.ident.clone(), origin),
            Pat::Type(it) if !is_small_type(&it.ty) => self.own_all(&it.pat, origin),
            Pat::Tuple(it) => it.elems.iter().for_each(|it| self.own_all(it, origin)),
            Pat::TupleStruct(it) => it.elems.iter().for_each(|it| self.own_all(it, origin)),
            Pat::Struct(it) => it.fields.iter().for_each(|it| self.own_all(&it.pat, origin)),
            _ => {}
        }
    }

    fn owner(&mut self, place: &Expr) -> Option<&mut Owned> {
        self.owned.get_mut(places::variable(place)?)
    }

    fn take_address(&mut self, place: &Expr) {
        self.is_opaque |= matches!(places::root(place), Expr::Call(_) | Expr::MethodCall(_))
            && is_made_from_little(places::root(place));
        if let Some(value) = self.owner(place) {
            value.is_in_memory = true;
        }
    }

    /// A large argument is passed by its address.
    fn pass(&mut self, argument: &Expr) {
        self.is_opaque |= is_made_from_nothing(argument);
        if let (None, Some(value)) = (places::parent(argument), self.owner(argument)) {
            value.is_in_memory |= value.origin == Origin::Nothing;
        }
    }

    fn calculate_with(&mut self, operand: &Expr) {
        if let Expr::Reference(borrow) = places::bare(operand) {
            return self.calculate_with(&borrow.expr);
        }
        if let (None, Some(value)) = (places::parent(operand), self.owner(operand)) {
            value.is_operand = true;
        }
    }
}

fn is_numeric(method: &Ident) -> bool {
    math::arity(method).is_some() || NUMERIC_METHODS.iter().any(|name| method == name)
}

fn is_primitive(name: &str) -> bool {
    PRIMITIVES.contains(&name)
}

fn starts_with_a_primitive(path: &Path) -> bool {
    path.segments.first().is_some_and(|it| is_primitive(&it.ident.to_string()))
}

/// Whether `expr` is like `Tile::new()`.
fn is_made_from_nothing(expr: &Expr) -> bool {
    let Expr::Call(call) = places::bare(expr) else { return false };
    let Expr::Path(function) = &*call.func else { return false };
    let name = function.path.segments.last().map(|it| &it.ident);
    call.args.is_empty() && name.is_some_and(|name| name == "new" || name == "default")
}

/// Long arrays are found by `sizes`.
fn is_small_type(ty: &Type) -> bool {
    match ty {
        Type::Reference(_) | Type::Ptr(_) => true,
        Type::Array(it) => is_small_type(&it.elem),
        Type::Tuple(it) => it.elems.iter().all(is_small_type),
        _ => is_primitive(&text(ty.to_token_stream())),
    }
}

fn is_small_value(expr: &Expr) -> bool {
    match places::bare(expr) {
        Expr::Lit(_) | Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_) => true,
        Expr::Reference(_) | Expr::Closure(_) => true,
        Expr::Array(it) => !it.elems.iter().any(is_made_from_little),
        Expr::Repeat(it) => !is_made_from_little(&it.expr),
        _ => false,
    }
}

fn is_made_from_little(expr: &Expr) -> bool {
    match places::bare(expr) {
        Expr::Path(it) => is_constant(&it.path) && !starts_with_a_primitive(&it.path),
        Expr::Call(call) => match &*call.func {
            Expr::Path(it) if places::is_capitalised(&it.path) => {
                call.args.iter().any(is_made_from_little)
            }
            Expr::Path(it) if starts_with_a_primitive(&it.path) => false,
            _ => call.args.len() < 2,
        },
        Expr::MethodCall(it) => it.method == "clone",
        Expr::Struct(it) => {
            it.rest.is_some() || it.fields.iter().any(|it| is_made_from_little(&it.expr))
        }
        Expr::Try(it) => is_made_from_little(&it.expr),
        Expr::Unsafe(_) => true,
        _ => false,
    }
}

impl Visit<'_> for Uses {
    fn visit_local(&mut self, local: &Local) {
        visit::visit_local(self, local);
        let init = local.init.as_ref().map(|it| &*it.expr);
        if !init.is_some_and(is_small_value) {
            self.own_all(&local.pat, init.map_or(Origin::Parts, Origin::of));
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        // A method whose result is dropped takes `&mut self`.
        if let Stmt::Expr(Expr::MethodCall(call), Some(_)) = statement {
            self.take_address(&call.receiver);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Reference(it) => self.take_address(&it.expr),
            Expr::RawAddr(it) => self.take_address(&it.expr),
            Expr::ForLoop(it) => self.take_address(&it.expr),
            Expr::Index(it) if !matches!(*it.index, Expr::Lit(_)) => self.take_address(&it.expr),
            Expr::Call(it) => it.args.iter().for_each(|argument| self.pass(argument)),
            Expr::MethodCall(it) if is_numeric(&it.method) => {
                [&*it.receiver].into_iter().chain(&it.args).for_each(|it| self.calculate_with(it));
            }
            Expr::MethodCall(it) => {
                it.args.iter().for_each(|argument| self.pass(argument));
                let name = it.method.to_string();
                let lends =
                    ["iter", "into_iter", "as_", "get"].iter().any(|it| name.starts_with(it));
                let receiver = places::bare(&it.receiver);
                let may_be_large = places::parent(receiver).is_none()
                    && self.owner(receiver).map_or_else(
                        || is_made_from_little(receiver),
                        |it| it.origin != Origin::Parts,
                    );
                if lends || may_be_large {
                    self.take_address(receiver);
                }
            }
            Expr::Binary(it) if !is_comparison(it.op) => {
                self.calculate_with(&it.left);
                self.calculate_with(&it.right);
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_macro(&mut self, it: &Macro) {
        self.is_opaque |= !PLAIN_MACROS.iter().any(|name| it.path.is_ident(name));
    }

    fn visit_item(&mut self, _: &Item) {}
}
