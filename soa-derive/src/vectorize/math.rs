//! Sends a float's `sin`, `clamp` and the like to functions that vectorise.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use syn::punctuated::Punctuated;
use syn::{Expr, ExprCall, ExprMethodCall, ExprPath, Ident, Lit, UnOp, parse_quote_spanned};

use super::editions::match_in_place_of;
use super::variables::is_comparison;
use super::walk::Function;
use super::{Options, coverage, places};
use crate::tokens::{count_words, generated_at};

/// Calls inside the arguments of calls would double the code at each level.
const MAX_DUPLICATED_WORDS: usize = 1000;

pub(super) fn is_float(type_name: &str) -> bool {
    matches!(type_name, "f32" | "f64")
}

/// How many values the float method `name` takes, its receiver included, if it is replaced.
pub(super) fn arity(name: &Ident) -> Option<usize> {
    match name.to_string().as_str() {
        "sin" | "cos" | "sin_cos" | "tan" | "asin" | "acos" | "atan" => Some(1),
        "sinh" | "cosh" | "tanh" | "cbrt" => Some(1),
        "exp" | "exp2" | "exp_m1" | "ln" | "ln_1p" | "log2" | "log10" => Some(1),
        "atan2" | "powf" | "powi" | "hypot" | "rem_euclid" => Some(2),
        "clamp" => Some(3),
        _ => None,
    }
}

/// How a method call is rewritten.
pub(super) enum Form {
    /// The call stays as it is, beside a second one that runs instead for a float. So the method
    /// of another type can move its receiver or change it.
    TwoCalls { counted: TokenStream },
    /// Only the receiver is rewritten. A float becomes a wrapper with methods of the same names.
    /// Anything else keeps its type and its address, so that the lookup finds what it did before.
    WrappedReceiver,
}

/// `None` if the call is left alone.
pub(super) fn form(call: &ExprMethodCall, function: &Function) -> Option<Form> {
    let is_self = matches!(&*call.receiver, Expr::Path(it) if it.path.is_ident("self"));
    let is_other_method = arity(&call.method) != Some(call.args.len() + 1)
        || call.turbofish.is_some()
        || is_self && !function.self_may_be_float
        || call.args.iter().any(is_no_float)
        || is_constant_power(&call.method, call.args.last());
    if is_other_method {
        return None;
    }
    // A branch would drop temporaries before the statement ends.
    if is_plain_place(&call.receiver) && call.args.iter().all(leaves_no_temporary) {
        return Some(Form::TwoCalls { counted: coverage::count_as_run(call.to_token_stream()) });
    }
    // A place is wrapped in a shared borrow, which does not suit every method of another type.
    let is_doubtful = match places::bare(&call.receiver) {
        Expr::Macro(_) | Expr::Verbatim(_) => true,
        receiver => is_borrowed_when_wrapped(receiver) && call.args.iter().any(is_rarely_a_float),
    };
    (!is_doubtful).then_some(Form::WrappedReceiver)
}

/// The compiler turns std's `powi` with a constant exponent into a few multiplications.
fn is_constant_power(name: &Ident, exponent: Option<&Expr>) -> bool {
    name == "powi" && exponent.is_some_and(is_constant)
}

/// Only its capitals tell a constant from a variable.
fn is_constant(expr: &Expr) -> bool {
    match places::bare(expr) {
        Expr::Lit(_) | Expr::Const(_) => true,
        Expr::Path(it) => it.path.segments.last().is_some_and(|last| {
            last.ident.to_string().trim_start_matches('_').starts_with(char::is_uppercase)
        }),
        Expr::Unary(it) => is_constant(&it.expr),
        Expr::Cast(it) => is_constant(&it.expr),
        Expr::Field(it) => is_constant(&it.base),
        Expr::Binary(it) => is_constant(&it.left) && is_constant(&it.right),
        _ => false,
    }
}

fn is_rarely_a_float(expr: &Expr) -> bool {
    let conversions = ["clone", "expect", "into", "to_owned", "to_string", "unwrap"];
    match places::bare(expr) {
        Expr::MethodCall(it) => conversions.iter().any(|name| it.method == name),
        other => matches!(other, Expr::Try(_) | Expr::Await(_) | Expr::Macro(_)),
    }
}

fn is_no_float(expr: &Expr) -> bool {
    match places::bare(expr) {
        Expr::Lit(it) => match &it.lit {
            Lit::Int(number) => !is_float(number.suffix()),
            other => !matches!(other, Lit::Float(_)),
        },
        Expr::Unary(it) => matches!(it.op, UnOp::Neg(_)) && is_no_float(&it.expr),
        Expr::Array(_) | Expr::Repeat(_) | Expr::Tuple(_) | Expr::Struct(_) => true,
        Expr::Reference(_) | Expr::Closure(_) | Expr::Range(_) => true,
        _ => false,
    }
}

/// Whether `expr` is a variable or a part of one, which is reached with no temporary.
fn is_plain_place(expr: &Expr) -> bool {
    match (places::bare(expr), places::parent(expr)) {
        (Expr::Index(it), _) => is_plain_place(&it.expr) && leaves_no_temporary(&it.index),
        (_, Some(parent)) => is_plain_place(parent),
        (_, None) => places::variable(expr).is_some(),
    }
}

fn leaves_no_temporary(expr: &Expr) -> bool {
    match places::bare(expr) {
        Expr::Lit(_) | Expr::Path(_) => true,
        place if places::parent(place).is_some() => is_plain_place(place),
        Expr::Reference(it) => is_plain_place(&it.expr),
        Expr::Unary(it) => leaves_no_temporary(&it.expr),
        Expr::Cast(it) => leaves_no_temporary(&it.expr),
        Expr::Binary(it) => {
            !is_comparison(it.op) && leaves_no_temporary(&it.left) && leaves_no_temporary(&it.right)
        }
        Expr::Call(it) => {
            matches!(*it.func, Expr::Path(_)) && it.args.iter().all(leaves_no_temporary)
        }
        Expr::MethodCall(it) => {
            is_plain_place(&it.receiver) && it.args.iter().all(leaves_no_temporary)
        }
        _ => false,
    }
}

pub(super) fn method(call: &ExprMethodCall, form: Form, options: &Options) -> Expr {
    let is_short = || count_words(&call.to_token_stream()) <= MAX_DUPLICATED_WORDS;
    match form {
        Form::TwoCalls { counted } if is_short() => two_calls(call, counted, options),
        _ => wrap_receiver(call, options),
    }
}

fn two_calls(call: &ExprMethodCall, counted: TokenStream, options: &Options) -> Expr {
    let name = &call.method;
    let (span, support) = (generated_at(name.span()), options.support(name.span()));
    // Each argument of the second call takes its type from the first.
    let types = ["__soa_first", "__soa_second"].map(|it| Ident::new(it, span));
    let types = &types[..call.args.len()];
    let typed = call
        .args
        .iter()
        .zip(types)
        .map(|(argument, ty)| -> Expr { parse_quote_spanned!(span=> #ty.of(#argument)) });
    let written = ExprMethodCall { attrs: Vec::new(), args: typed.collect(), ..call.clone() };
    let mut replaced = written.clone();
    let mut held = ExprMethodCall { args: Punctuated::new(), ..written.clone() };
    held.method = Ident::new("__soa_hold", span);
    let (look_up, mode) = (look_up(call, options), options.math_mode(name.span()));
    *replaced.receiver = parse_quote_spanned!(span=> __soa_math);

    let unknown = std::iter::repeat_n(quote_spanned!(span=> #support::inferred()), types.len() + 1);
    let arm = quote_spanned! {span=>
        (__soa_choice, #(#types),*) => {
            let __soa_math = if __soa_choice.is_math() {
                #support::Some(__soa_choice.of(#held #look_up.__soa_math::<#mode>()))
            } else {
                #support::None
            };
            let __soa_result = match __soa_math {
                #support::None => {
                    use #support::without_std::*;
                    #written
                }
                #support::Some(__soa_math) => #replaced,
            };
            #counted
            __soa_result
        }
    };
    match_in_place_of(name.span(), &call.attrs, quote_spanned!(span=> (#(#unknown,)*)), arm)
}

fn wrap_receiver(call: &ExprMethodCall, options: &Options) -> Expr {
    let (receiver, name) = (&*call.receiver, &call.method);
    let (span, support) = (generated_at(name.span()), options.support(name.span()));
    let wrapped = if may_be_static(receiver) {
        // `&` on a `static mut` is a lint.
        quote_spanned!(span=> *#support::Place(match #receiver { ref __soa_place => __soa_place }))
    } else if is_borrowed_when_wrapped(receiver) {
        quote_spanned!(span=> *#support::Place(&#receiver))
    } else {
        // In a tuple, the user's own parentheses or braces do not look unused.
        quote_spanned!(span=> #support::Value((#receiver,)))
    };
    let (look_up, mode) = (look_up(call, options), options.math_mode(name.span()));
    let receiver = quote_spanned!(span=> #wrapped #look_up.__soa_receiver::<#mode>());
    // Parentheses with the user's span, or a backtrace would show the attribute's line.
    let receiver = parse_quote_spanned!(name.span()=> (#receiver));
    Expr::MethodCall(ExprMethodCall { receiver, ..call.clone() })
}

/// A call whose result says whether the user's call means the float's own method, or a trait's.
fn look_up(call: &ExprMethodCall, options: &Options) -> TokenStream {
    let name = &call.method;
    let (span, support) = (generated_at(name.span()), options.support(name.span()));
    let argument = if name == "powi" {
        quote_spanned!(span=> 0_i32)
    } else {
        quote_spanned!(span=> __soa_float)
    };
    let arguments = vec![argument; call.args.len()];
    let call_it = quote_spanned!(span=> #name(#(#arguments),*));
    quote_spanned! {span=>
        .__soa_look_up(|mut __soa_outer, mut __soa_inner, __soa_float| {
            let mut __soa_float = { use #support::UntypedFloat as _; __soa_float.next_up() };
            { use #support::NoStdMethods as _; let _ = __soa_float.#call_it; }
            {
                use #support::StdMethods as _;
                (__soa_float, __soa_outer.#call_it, __soa_inner.#call_it)
            }
        })
    }
}

fn is_borrowed_when_wrapped(receiver: &Expr) -> bool {
    may_be_static(receiver)
        || places::variable(receiver).is_some()
        || places::parent(receiver).is_some()
}

/// Whether `expr` starts with a path that is no variable, and no constant or variant of a type.
fn may_be_static(expr: &Expr) -> bool {
    let Expr::Path(it) = places::root(expr) else { return false };
    let is_type = |name: &Ident| name.to_string().starts_with(char::is_uppercase);
    let is_in_a_type = it.path.segments.iter().rev().nth(1).is_some_and(|it| is_type(&it.ident));
    places::variable(expr).is_none() && it.qself.is_none() && !is_in_a_type
}

/// Rewrites the function of `f32::sin(x)`.
pub(super) fn function(call: &mut ExprCall, options: &Options) {
    let Expr::Path(path) = &*call.func else { return };
    let Some((float, name)) = float_and_method(path) else { return };
    if arity(name) == Some(call.args.len()) && !is_constant_power(name, call.args.last()) {
        let (span, support) = (generated_at(name.span()), options.support(name.span()));
        let mode = options.math_mode(name.span());
        let (float, name) = (Ident::new(&float, span), Ident::new(&name.to_string(), span));
        let replacement: Expr = parse_quote_spanned! {span=>
            #support::Function(#path, #support::#float::#name)
                .__soa_replace(#support::Functions::<#support::#float, #mode>::#name)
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
