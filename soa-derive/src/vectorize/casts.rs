//! Gives `as` from a float to an integer a form that vectorises.

use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprCall, ExprCast, ExprPath, Ident, Lit, Stmt, UnOp};

use super::Options;
use super::editions::match_in_place_of;
use super::variables::Variables;
use crate::opt_level::OptLevel;
use crate::tokens::{generated_at, text};

/// No processor converts to 128 bits in a vector.
const INTEGERS: [&str; 10] =
    ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize"];
const OTHER_PRIMITIVES: [&str; 6] = ["f32", "f64", "u128", "i128", "char", "bool"];

pub(super) fn may_convert_a_float(cast: &ExprCast, variables: &Variables) -> bool {
    // A cast of constants may be promoted to a `'static` value, which a call would prevent.
    let mut search = FindVariable { variables, found: false };
    search.visit_expr(&cast.expr);
    let target = text(cast.ty.to_token_stream());
    let name = target.rsplit("primitive::").next().unwrap_or_default();
    // An alias or `_` may stand for a pointer or a trait object, to which the operand is coerced.
    let may_be_integer = name.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | ':'))
        && !OTHER_PRIMITIVES.contains(&name);
    search.found
        && (INTEGERS.contains(&name) || may_be_integer && is_arithmetic(&cast.expr))
        && can_leave_its_cast(&cast.expr)
}

fn is_arithmetic(expr: &Expr) -> bool {
    let methods = ["floor", "ceil", "round", "trunc", "abs", "sqrt", "clamp", "min", "max"];
    match expr {
        Expr::Binary(_) => true,
        Expr::MethodCall(it) => methods.iter().any(|name| it.method == name),
        Expr::Paren(it) => is_arithmetic(&it.expr),
        Expr::Group(it) => is_arithmetic(&it.expr),
        _ => false,
    }
}

/// The user's own cast stays, for whatever is no float. For a float, it is dead code.
pub(super) fn branch_free(cast: &ExprCast, options: &Options) -> Expr {
    let ExprCast { attrs, expr, as_token, ty } = cast;
    let (span, support) = (generated_at(as_token.span), options.support(as_token.span));
    // An error in the cast, and the fix that it suggests, start at the operand.
    let operand = Ident::new("soa_cast_operand", as_token.span.located_at(expr.span()));
    // In a tuple, the user's own parentheses or braces do not look unused.
    let scrutinee = quote_spanned!(span=> (#expr,));
    let vectorises = OptLevel::current() == OptLevel::Vectorising;
    let arm = quote_spanned! {span=>
        (#operand,) => #support::cast::<#vectorises, _>(
            #support::read_float::<#vectorises, _>(&#operand),
            #operand #as_token #ty,
        )
    };
    match_in_place_of(as_token.span, attrs, scrutinee, arm)
}

/// A cast gives an integer literal its type, as in `!0 as u64`, and in a `let` it extends the life
/// of a borrowed temporary. Both reach through blocks and branches, and a macro may hide either.
fn can_leave_its_cast(expr: &Expr) -> bool {
    let block = |block: &Block| match block.stmts.last() {
        Some(Stmt::Expr(tail, None)) => can_leave_its_cast(tail),
        _ => false,
    };
    match expr {
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Binary(_) => true,
        Expr::Call(_) | Expr::MethodCall(_) | Expr::Try(_) | Expr::Await(_) => true,
        Expr::Lit(it) => matches!(it.lit, Lit::Float(_)),
        Expr::Unary(it) => matches!(it.op, UnOp::Deref(_)) || can_leave_its_cast(&it.expr),
        Expr::Cast(it) => can_leave_its_cast(&it.expr),
        Expr::Paren(it) => can_leave_its_cast(&it.expr),
        Expr::Group(it) => can_leave_its_cast(&it.expr),
        Expr::Block(it) => it.label.is_none() && block(&it.block),
        Expr::Unsafe(it) => block(&it.block),
        Expr::If(it) => {
            block(&it.then_branch) && it.else_branch.iter().all(|(_, it)| can_leave_its_cast(it))
        }
        Expr::Match(it) => it.arms.iter().all(|arm| can_leave_its_cast(&arm.body)),
        _ => false,
    }
}

struct FindVariable<'a> {
    variables: &'a Variables,
    found: bool,
}

impl Visit<'_> for FindVariable<'_> {
    fn visit_expr_path(&mut self, it: &ExprPath) {
        self.found |= it.path.get_ident().is_some_and(|name| self.variables.contains(name));
    }

    fn visit_expr_call(&mut self, call: &ExprCall) {
        call.args.iter().for_each(|argument| visit::visit_expr(self, argument));
    }
}
