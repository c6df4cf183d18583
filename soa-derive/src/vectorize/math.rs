//! Sends a float's `sin`, `clamp` and the like to functions that vectorise.

use quote::{ToTokens, quote_spanned};
use syn::{Expr, ExprCall, ExprMethodCall, ExprPath, Ident, UnOp, parse_quote_spanned};

use super::Library;
use crate::tokens::generated_at;

pub(super) fn is_float(type_name: &str) -> bool {
    matches!(type_name, "f32" | "f64")
}

/// How many values the float method `name` takes, its receiver included, if it is replaced.
fn arity(name: &Ident) -> Option<usize> {
    match name.to_string().as_str() {
        "sin" | "cos" | "sin_cos" | "tan" | "asin" | "acos" | "atan" | "tanh" => Some(1),
        "exp" | "exp2" | "ln" | "log2" | "log10" => Some(1),
        "atan2" | "powf" | "hypot" | "rem_euclid" => Some(2),
        "clamp" => Some(3),
        _ => None,
    }
}

/// Rewrites the receiver of `x.sin()`. A float becomes a wrapper with a `sin` of its own. Anything
/// else keeps its type and its address, so that the method is looked up as it was before.
pub(super) fn method(call: &mut ExprMethodCall, self_may_be_float: bool, library: &Library) {
    let (receiver, name) = (&*call.receiver, &call.method);
    let is_self = matches!(receiver, Expr::Path(it) if it.path.is_ident("self"));
    if arity(name) != Some(call.args.len() + 1)
        || call.turbofish.is_some()
        || is_self && !self_may_be_float
    {
        return;
    }
    let (span, support) = (generated_at(name.span()), library.support(name.span()));
    let arguments = vec![Ident::new("__soa_float", span); call.args.len()];
    let call_it = quote_spanned!(span=> #name(#(#arguments),*));
    let lookup = quote_spanned! {span=>
        |mut __soa_outer, mut __soa_inner, mut __soa_float| {
            { use #support::NoStdMethods as _; let _ = __soa_float.#call_it; }
            { use #support::StdMethods as _; (__soa_outer.#call_it, __soa_inner.#call_it) }
        }
    };
    let wrapped = if may_be_static(receiver) {
        // `&` on a `static mut` is a lint.
        quote_spanned!(span=> *#support::Place(match #receiver { ref __soa_place => __soa_place }))
    } else if may_be_a_place(receiver) {
        quote_spanned!(span=> *#support::Place(&#receiver))
    } else {
        // In a tuple, the user's own parentheses or braces do not look unused.
        quote_spanned!(span=> #support::Value((#receiver,)))
    };
    let receiver = quote_spanned!(span=> #wrapped.__soa_receiver(#lookup));
    // Parentheses with the user's span, or a backtrace would show the attribute's line.
    *call.receiver = parse_quote_spanned!(name.span()=> (#receiver));
}

fn may_be_static(expr: &Expr) -> bool {
    match expr {
        Expr::Path(it) => it.path.segments.last().is_some_and(|last| {
            it.path.segments.len() > 1 || last.ident.to_string().starts_with(char::is_uppercase)
        }),
        Expr::Field(it) => may_be_static(&it.base),
        Expr::Index(it) => may_be_static(&it.expr),
        _ => false,
    }
}

fn may_be_a_place(expr: &Expr) -> bool {
    match expr {
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Macro(_) | Expr::Verbatim(_) => {
            true
        }
        Expr::Unary(it) => matches!(it.op, UnOp::Deref(_)),
        Expr::Paren(it) => may_be_a_place(&it.expr),
        Expr::Group(it) => may_be_a_place(&it.expr),
        _ => false,
    }
}

/// Rewrites the function of `f32::sin(x)`.
pub(super) fn function(call: &mut ExprCall, library: &Library) {
    let Expr::Path(path) = &*call.func else { return };
    let Some((float, name)) = float_and_method(path) else { return };
    if arity(name) == Some(call.args.len()) {
        let (span, support) = (generated_at(name.span()), library.support(name.span()));
        let (float, name) = (Ident::new(&float, span), Ident::new(&name.to_string(), span));
        let replacement: Expr = parse_quote_spanned! {span=>
            #support::instead_of(#path, #support::#float::#name, #support::#name::<#support::#float>)
        };
        *call.func = parse_quote_spanned!(call.paren_token.span.open()=> (#replacement));
    }
}

/// Reads `f32::sin`, `<f32>::sin` and `std::primitive::f32::sin`.
fn float_and_method(it: &ExprPath) -> Option<(String, &Ident)> {
    let names = Vec::from_iter(it.path.segments.iter().map(|segment| &segment.ident));
    let (float, name) = match (&it.qself, names.as_slice()) {
        (Some(qself), [name]) => (crate::tokens::text(qself.ty.to_token_stream()), name),
        (None, [float, name]) => (float.to_string(), name),
        (None, [.., module, float, name]) if *module == "primitive" => (float.to_string(), name),
        _ => return None,
    };
    is_float(&float).then_some((float, *name))
}
