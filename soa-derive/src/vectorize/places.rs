//! Expressions that name a place: a variable, and the fields, elements and pointees reached from it.

use quote::ToTokens;
use syn::{Expr, Ident, Path, UnOp};

/// `expr` without its parentheses, whether written or put around a macro's fragment.
pub(super) fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(it) => bare(&it.expr),
        Expr::Group(it) => bare(&it.expr),
        _ => expr,
    }
}

/// What `expr` is a field, an element or the pointee of.
pub(super) fn parent(expr: &Expr) -> Option<&Expr> {
    match bare(expr) {
        Expr::Field(it) => Some(&it.base),
        Expr::Index(it) => Some(&it.expr),
        Expr::Unary(it) if matches!(it.op, UnOp::Deref(_)) => Some(&it.expr),
        _ => None,
    }
}

/// The `a` of `(*a.b)[c]`.
pub(super) fn root(expr: &Expr) -> &Expr {
    parent(expr).map_or_else(|| bare(expr), root)
}

/// The variable that `expr` is, or is a part of.
pub(super) fn variable(expr: &Expr) -> Option<&Ident> {
    match root(expr) {
        Expr::Path(it) if !is_capitalised(&it.path) => it.path.get_ident(),
        _ => None,
    }
}

/// The fields that lead from the root to `expr`, with an empty name for any other step.
pub(super) fn steps(expr: &Expr) -> Vec<String> {
    let Some(mut all) = parent(expr).map(steps) else { return Vec::new() };
    all.push(match bare(expr) {
        Expr::Field(it) => it.member.to_token_stream().to_string(),
        _ => String::new(),
    });
    all
}

/// Whether `path` is spelled like a type, a variant, a constant or a static.
pub(super) fn is_capitalised(path: &Path) -> bool {
    path.segments.last().is_some_and(|it| it.ident.to_string().starts_with(char::is_uppercase))
}
