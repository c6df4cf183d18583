//! Finds the uses of a `&T` parameter for which a copy would be wrong or slow.

use proc_macro2::TokenStream;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprCall, ExprMethodCall, Ident, Local, Pat, UnOp};

use crate::tokens::{any_ident, mentions_a_pointer};

/// Code with one of these words may depend on where a value is.
const ADDRESS_WORDS: [&str; 9] = [
    "unsafe",
    "ptr",
    "as_ptr",
    "as_ptr_range",
    "addr",
    "addr_of",
    "addr_eq",
    "from_ref",
    "NonNull",
];
/// Methods that keep their argument, which may have been coerced to a pointer.
const STORING: [&str; 8] =
    ["push", "push_back", "push_front", "insert", "set", "replace", "store", "send"];

pub(super) fn depends_on_addresses(tokens: &TokenStream) -> bool {
    mentions_a_pointer(tokens)
        || any_ident(tokens, &|name, next| {
            let is_raw_borrow = name == "raw" && next.is_some_and(|it| it.to_string() == "const");
            is_raw_borrow || ADDRESS_WORDS.iter().any(|word| name == word)
        })
}

/// Whether `body`, which belongs to `function`, only reads `parameter` and lends it to calls.
pub(super) fn allow_a_copy(parameter: &Ident, function: &Ident, body: &Block) -> bool {
    let names = vec![parameter.clone()];
    let mut uses = Uses { function, names, references: 0, lent: 0, is_costly: false };
    uses.visit_block(body);
    // A reference that is stored or returned may be coerced to a pointer, which would dangle.
    uses.references == uses.lent && !uses.is_costly
}

struct Uses<'a> {
    function: &'a Ident,
    /// The parameter, and the variables that refer to it or to a part of it.
    names: Vec<Ident>,
    /// How many expressions are such a reference.
    references: usize,
    /// How many of those are only looked through, or lent to a call.
    lent: usize,
    /// A recursion keeps a copy on the stack at each level, and a table is copied for each row.
    is_costly: bool,
}

impl Uses<'_> {
    /// Whether `expr` is the parameter or a part of it.
    fn is_within(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Path(it) => self.names.iter().any(|name| it.path.is_ident(name)),
            Expr::Field(it) => self.is_within(&it.base),
            Expr::Index(it) => self.is_within(&it.expr),
            Expr::Unary(it) => matches!(it.op, UnOp::Deref(_)) && self.is_within(&it.expr),
            Expr::Paren(it) => self.is_within(&it.expr),
            Expr::Group(it) => self.is_within(&it.expr),
            _ => false,
        }
    }

    fn is_reference(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Path(_) => self.is_within(expr),
            Expr::Reference(it) => self.is_within(&it.expr),
            Expr::Paren(it) => self.is_reference(&it.expr),
            Expr::Group(it) => self.is_reference(&it.expr),
            _ => false,
        }
    }

    fn lend<'e>(&mut self, operands: impl IntoIterator<Item = &'e Expr>) {
        self.lent += operands.into_iter().filter(|it| self.is_reference(it)).count();
    }

    fn call(&mut self, call: &ExprCall) {
        let mut path = Vec::new();
        if let Expr::Path(it) = &*call.func {
            path.extend(it.path.segments.iter().map(|segment| segment.ident.to_string()));
        }
        let name = path.pop().unwrap_or_default();
        self.is_costly |= *self.function == name && path.iter().all(|it| it == "Self");
        // A capital starts the name of a tuple struct or a variant.
        if !name.starts_with(char::is_uppercase) {
            self.lend(&call.args);
        }
    }

    fn method_call(&mut self, call: &ExprMethodCall) {
        let is_on_self = matches!(&*call.receiver, Expr::Path(it) if it.path.is_ident("self"));
        self.is_costly |= is_on_self && call.method == *self.function;
        if call.method != "into" {
            self.lend([&*call.receiver]);
        }
        if STORING.iter().all(|name| call.method != name) {
            self.lend(&call.args);
        }
    }
}

impl Visit<'_> for Uses<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.references += usize::from(self.is_reference(expr));
        match expr {
            Expr::Call(it) => self.call(it),
            Expr::MethodCall(it) => self.method_call(it),
            Expr::Index(it) => {
                self.is_costly |= self.is_within(&it.expr) && !matches!(*it.index, Expr::Lit(_));
                self.lend([&*it.expr, &it.index]);
            }
            Expr::Binary(it) => self.lend([&*it.left, &it.right]),
            Expr::Field(it) => self.lend([&*it.base]),
            Expr::Unary(it) => self.lend([&*it.expr]),
            Expr::Reference(it) => self.lend([&*it.expr]),
            Expr::Paren(it) => self.lend([&*it.expr]),
            Expr::Group(it) => self.lend([&*it.expr]),
            Expr::Match(it) => self.lend([&*it.expr]),
            Expr::Let(it) => self.lend([&*it.expr]),
            Expr::ForLoop(it) => self.lend([&*it.expr]),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_local(&mut self, local: &Local) {
        visit::visit_local(self, local);
        // With a type, a `let` can coerce.
        if let Some(init) = &local.init
            && self.is_reference(&init.expr)
            && !matches!(local.pat, Pat::Type(_))
        {
            self.lent += 1;
            if let Pat::Ident(alias) = &local.pat {
                self.names.push(alias.ident.clone());
            }
        }
    }
}
