//! Judges from a function's text how much stack it needs once it is optimised.
//!
//! The size of a type that is defined elsewhere is unknown. But a value stays on the stack only if
//! its address is needed, and that shows: it is borrowed, indexed by a variable, or changed in place.

use std::collections::HashMap;

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{
    Block, Expr, FnArg, Ident, Item, Local, Macro, Pat, ReceiverKind, Signature, Stmt, Type,
};

use super::sizes::LargeNames;
use crate::tokens::text;
use crate::vectorize::places;
use crate::vectorize::variables::is_comparison;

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

pub(super) enum Frame {
    Small,
    Unknown,
    Large,
}

pub(super) fn estimate(signature: &Signature, body: &Block, large: &LargeNames) -> Frame {
    if large.occur_in(|search| {
        search.visit_signature(signature);
        search.visit_block(body);
    }) {
        return Frame::Large;
    }
    let mut uses = Uses::default();
    signature.inputs.iter().for_each(|input| uses.parameter(input));
    uses.visit_block(body);
    let needs_room = uses.owned.values().any(|value| value.is_in_memory && !value.is_operand);
    if needs_room || uses.is_opaque { Frame::Unknown } else { Frame::Small }
}

/// A variable of unknown size.
#[derive(Default)]
struct Owned {
    /// It was made from next to nothing, like `Tile::new()` and unlike `Vec2::new(x, y)`.
    is_blank: bool,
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
            FnArg::Receiver(it) => self.own(it.self_token.into(), false),
            FnArg::Typed(it) if is_small_type(&it.ty) => {}
            FnArg::Typed(it) => self.own_all(&it.pat, false),
        }
    }

    fn own(&mut self, name: Ident, is_blank: bool) {
        self.owned.entry(name).or_default().is_blank |= is_blank;
    }

    fn own_all(&mut self, pattern: &Pat, is_blank: bool) {
        match pattern {
            Pat::Ident(it) => self.own(it.ident.clone(), is_blank),
            Pat::Type(it) if !is_small_type(&it.ty) => self.own_all(&it.pat, is_blank),
            Pat::Tuple(it) => it.elems.iter().for_each(|it| self.own_all(it, is_blank)),
            Pat::TupleStruct(it) => it.elems.iter().for_each(|it| self.own_all(it, is_blank)),
            Pat::Struct(it) => it.fields.iter().for_each(|it| self.own_all(&it.pat, is_blank)),
            _ => {}
        }
    }

    fn owner(&mut self, place: &Expr) -> Option<&mut Owned> {
        self.owned.get_mut(places::variable(place)?)
    }

    fn take_address(&mut self, place: &Expr) {
        self.is_opaque |= matches!(places::root(place), Expr::Call(_) | Expr::MethodCall(_))
            && is_blank(places::root(place));
        if let Some(value) = self.owner(place) {
            value.is_in_memory = true;
        }
    }

    fn calculate_with(&mut self, operand: &Expr) {
        if let (None, Some(value)) = (places::parent(operand), self.owner(operand)) {
            value.is_operand = true;
        }
    }
}

fn is_primitive(name: &str) -> bool {
    PRIMITIVES.contains(&name)
}

/// Long arrays have been ruled out already.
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
        Expr::Array(it) => !it.elems.iter().any(is_blank),
        Expr::Repeat(it) => !is_blank(&it.expr),
        _ => false,
    }
}

fn is_blank(expr: &Expr) -> bool {
    match places::bare(expr) {
        Expr::Path(it) => places::is_capitalised(&it.path) && !it.path.is_ident("None"),
        Expr::Call(call) => match &*call.func {
            Expr::Path(it) if places::is_capitalised(&it.path) => call.args.iter().any(is_blank),
            Expr::Path(it) if is_primitive(&it.path.segments[0].ident.to_string()) => false,
            _ => call.args.len() < 2,
        },
        Expr::MethodCall(it) => it.method == "clone",
        Expr::Struct(it) => it.rest.is_some() || it.fields.iter().any(|it| is_blank(&it.expr)),
        Expr::Try(it) => is_blank(&it.expr),
        Expr::Unsafe(_) => true,
        _ => false,
    }
}

impl Visit<'_> for Uses {
    fn visit_local(&mut self, local: &Local) {
        visit::visit_local(self, local);
        let init = local.init.as_ref().map(|it| &*it.expr);
        if !init.is_some_and(is_small_value) {
            self.own_all(&local.pat, init.is_some_and(is_blank));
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
            Expr::MethodCall(it) => {
                let name = it.method.to_string();
                let lends =
                    ["iter", "into_iter", "as_", "get"].iter().any(|it| name.starts_with(it));
                let receiver = places::bare(&it.receiver);
                let is_on_a_blank = places::parent(receiver).is_none()
                    && self.owner(receiver).map_or_else(|| is_blank(receiver), |it| it.is_blank);
                if lends || is_on_a_blank {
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
