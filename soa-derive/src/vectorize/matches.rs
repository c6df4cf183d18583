//! Makes a `match` a chain of two-way tests.
//!
//! rustc compiles a `match` to one switch whose default is unreachable, and LLVM takes that for an
//! exit from the loop. An arm `_ if false` ends the run of arms that rustc puts in one switch. The
//! `match` itself stays, with its bindings, its temporaries and its check for exhaustiveness.

use syn::{Expr, ExprMatch, Pat, UnOp, parse_quote};

use super::Library;

/// With this many patterns, LLVM may merge the tests again unless soa-core's `separator` parts them.
const MERGEABLE: usize = 4;

pub(super) fn chain(it: &mut ExprMatch, library: &Library) {
    if !is_variable_or_field(&it.expr) {
        return;
    }
    let patterns: usize = it.arms.iter().map(|arm| alternatives(&arm.pat)).sum();
    let support = library.support(it.match_token.span);
    for mut arm in std::mem::take(&mut it.arms) {
        if it.arms.len() == 1 && patterns >= MERGEABLE {
            it.arms.push(parse_quote!(_ if #support::separator() => loop {},));
        } else if !it.arms.is_empty() {
            it.arms.push(parse_quote!(_ if false => loop {},));
        }
        arm.comma.get_or_insert_default();
        it.arms.push(arm);
    }
}

fn alternatives(pattern: &Pat) -> usize {
    match pattern {
        Pat::Or(it) => it.cases.len(),
        _ => 1,
    }
}

fn is_variable_or_field(expr: &Expr) -> bool {
    match expr {
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) => true,
        Expr::Unary(it) => matches!(it.op, UnOp::Deref(_)),
        Expr::Reference(it) => is_variable_or_field(&it.expr),
        Expr::Paren(it) => is_variable_or_field(&it.expr),
        _ => false,
    }
}
