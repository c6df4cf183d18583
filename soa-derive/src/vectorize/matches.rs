//! Makes a `match` a chain of two-way tests.
//!
//! rustc compiles a `match` to one switch whose default is unreachable, and LLVM takes that for an
//! exit from the loop. An arm `_ if false` ends the run of arms that rustc puts in one switch. The
//! `match` itself stays, with its bindings, its temporaries and its check for exhaustiveness.

use quote::quote;
use syn::visit::Visit;
use syn::{Expr, ExprMatch, Pat, parse_quote};

use super::moves::Moves;
use super::walk::Function;
use super::{Options, coverage, places};

/// With this many patterns, LLVM may merge the tests again unless soa-core's `separator` parts them.
const MERGEABLE: usize = 4;

pub(super) fn can_chain(it: &ExprMatch, function: &Function) -> bool {
    let (place, is_borrowed) = match places::bare(&it.expr) {
        Expr::Reference(borrow) => (places::bare(&borrow.expr), true),
        place => (place, false),
    };
    match places::parent(place) {
        Some(_) => is_borrowed || !may_be_in_a_partly_moved_box(it, function),
        None => matches!(place, Expr::Path(_)),
    }
}

/// With a guard, a `match` borrows each `Box` on the way to its value, which must then be whole.
fn may_be_in_a_partly_moved_box(it: &ExprMatch, function: &Function) -> bool {
    let Some(variable) = places::variable(&it.expr) else { return false };
    let steps = places::steps(&it.expr);
    let outermost_box = &steps[..usize::from(variable == "self" && !function.self_may_be_boxed)];
    let mut own = Moves::default();
    own.visit_expr_match(it);
    !function.variables.is_reference(variable)
        && function.moves.out_of(variable, outermost_box) > own.out_of(variable, outermost_box)
}

pub(super) fn chain(it: &mut ExprMatch, options: &Options) {
    let patterns: usize = it.arms.iter().map(|arm| alternatives(&arm.pat)).sum();
    let support = options.support(it.match_token.span);
    for mut arm in std::mem::take(&mut it.arms) {
        if it.arms.len() == 1 && patterns >= MERGEABLE {
            let anchor = quote!({ static ANCHOR: #support::u8 = 0; &ANCHOR });
            it.arms.push(parse_quote!(_ if #support::separator(#anchor) => loop {},));
        } else if !it.arms.is_empty() {
            it.arms.push(parse_quote!(_ if false => loop {},));
        }
        arm.comma.get_or_insert_default();
        it.arms.push(arm);
    }
    if it.arms.len() > 1 {
        coverage::count_scrutinee(it);
    }
}

fn alternatives(pattern: &Pat) -> usize {
    match pattern {
        Pat::Or(it) => it.cases.len(),
        _ => 1,
    }
}
