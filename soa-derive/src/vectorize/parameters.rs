//! Points a `&T` parameter at a local copy. LLVM will not hoist a read through a reference out of
//! an `if`, but it will a read of a local.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Block, Expr, ExprPath, FnArg, Ident, Item, Lifetime, Pat, ReceiverKind, Signature, Type, UnOp,
    parse_quote,
};

use super::Library;
use crate::tokens::{any_ident, count_ident, mentions, mentions_a_pointer};

/// Code with one of these words may depend on where a value is.
const ADDRESS_WORDS: [&str; 10] = [
    "unsafe",
    "ptr",
    "raw",
    "as_ptr",
    "as_ptr_range",
    "addr",
    "addr_of",
    "addr_eq",
    "from_ref",
    "NonNull",
];
/// A type that is spelled with only these hides no lifetime.
const OWNED_WORDS: [&str; 21] = [
    "bool", "char", "f32", "f64", "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32",
    "i64", "i128", "isize", "Self", "Option", "Result", "Vec", "String",
];

/// The parameters, `self` among them, whose copy cannot escape or be told from the original.
pub(super) fn worth_copying(signature: &Signature, body: &Block) -> Vec<Ident> {
    let (output, tokens) = (signature.output.to_token_stream(), body.to_token_stream());
    let whole = quote!(#signature #tokens);
    // A future or an `impl Trait` holds on to every parameter.
    if signature.asyncness.is_some() || mentions(&output, "impl") || uses_addresses(&whole) {
        return Vec::new();
    }
    let borrows_self =
        signature.receiver().is_some_and(|it| !matches!(it.kind, ReceiverKind::Value));
    let is_reference =
        |input: &&FnArg| matches!(input, FnArg::Typed(it) if referent(&it.ty).is_some());
    let references = signature.inputs.iter().filter(is_reference).count();
    let may_return_a_borrow = may_hold_a_lifetime(&output);
    let is_worth_it = |name: &Ident| {
        let mut uses = Uses { name, reads: 0, indexed: false };
        uses.visit_block(body);
        let count = count_ident(&tokens, name);
        // Rust's rules say which parameter an elided lifetime of the result belongs to.
        let lends_result = name == "self" || !borrows_self && references == 1;
        let may_escape = lends_result && may_return_a_borrow && uses.reads != count;
        // A table that is indexed by a variable would really be copied, for each row.
        count != 0 && !may_escape && !uses.indexed
    };
    signature.inputs.iter().filter_map(shared_reference).filter(is_worth_it).collect()
}

pub(super) fn copy(names: &[Ident], body: &mut Block, library: &Library) {
    if names.is_empty() {
        return;
    }
    let mut statements = TokenStream::new();
    for (number, name) in names.iter().enumerate() {
        let support = library.support(name.span());
        let room = format_ident!("__soa_room{number}", span = Span::mixed_site());
        let local = if name == "self" { RenameSelf::local(name.span()) } else { name.clone() };
        statements.extend(quote! {
            let mut #room = #support::room();
            let #local = #support::Parameter(#name).__soa_copy_to(&mut #room);
        });
        if name == "self" {
            RenameSelf.visit_block_mut(body);
        }
    }
    // In an arm, the temporaries of the body's last expression die before the copies do.
    let wrapped: Block = parse_quote!({ #statements match () { () => #body } });
    body.stmts = wrapped.stmts;
}

/// The name of a parameter that is `&T` with an elided lifetime, where `T` may be `Copy`.
fn shared_reference(input: &FnArg) -> Option<Ident> {
    let is_elided = |it: &Option<Lifetime>| it.as_ref().is_none_or(|it| it.ident == "_");
    match input {
        FnArg::Receiver(it) => match &it.kind {
            ReceiverKind::Reference(_, lifetime, None) if is_elided(lifetime) => {
                it.attrs.is_empty().then(|| Ident::from(it.self_token))
            }
            _ => None,
        },
        FnArg::Typed(it) => {
            let (Pat::Ident(name), Some(ty)) = (&*it.pat, referent(&it.ty)) else { return None };
            let is_plain =
                name.mutability.is_none() && name.by_ref.is_none() && it.attrs.is_empty();
            let is_sized = !matches!(*ty.elem, Type::Slice(_) | Type::TraitObject(_));
            let suits = is_plain && is_sized && ty.mutability.is_none() && is_elided(&ty.lifetime);
            suits.then(|| name.ident.clone())
        }
    }
}

fn referent(ty: &Type) -> Option<&syn::TypeReference> {
    match ty {
        Type::Reference(it) => Some(it),
        Type::Group(it) => referent(&it.elem),
        _ => None,
    }
}

fn uses_addresses(tokens: &TokenStream) -> bool {
    mentions_a_pointer(tokens)
        || any_ident(tokens, &|name, _| ADDRESS_WORDS.iter().any(|word| name == word))
}

/// Any other name may be that of a type whose lifetime is left out, as in `-> Iter<f32>`.
fn may_hold_a_lifetime(ty: &TokenStream) -> bool {
    ty.to_string().contains('&')
        || any_ident(ty, &|name, _| OWNED_WORDS.iter().all(|word| name != word))
}

/// How a body uses one parameter.
struct Uses<'a> {
    name: &'a Ident,
    /// How often a part of it is taken by value, which borrows nothing.
    reads: usize,
    indexed: bool,
}

impl Uses<'_> {
    /// Whether `expr` is the parameter or a part of it.
    fn is_within(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Path(it) if it.path.is_ident(self.name)) || self.is_part(expr)
    }

    fn is_part(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Field(it) => self.is_within(&it.base),
            Expr::Index(it) => self.is_within(&it.expr),
            Expr::Unary(it) => matches!(it.op, UnOp::Deref(_)) && self.is_within(&it.expr),
            Expr::Paren(it) => self.is_part(&it.expr),
            _ => false,
        }
    }
}

impl Visit<'_> for Uses<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let values: Vec<&Expr> = match expr {
            Expr::Binary(it) => vec![&it.left, &it.right],
            Expr::Unary(it) if !matches!(it.op, UnOp::Deref(_)) => vec![&it.expr],
            Expr::Cast(it) => vec![&it.expr],
            Expr::If(it) => vec![&it.cond],
            Expr::Call(it) => it.args.iter().collect(),
            Expr::MethodCall(it) => it.args.iter().collect(),
            Expr::Struct(it) => it.fields.iter().map(|field| &field.expr).collect(),
            _ => Vec::new(),
        };
        let reads = self.reads + values.into_iter().filter(|value| self.is_part(value)).count();
        self.reads = reads;
        if let Expr::Index(it) = expr {
            self.indexed |= self.is_within(&it.expr) && !matches!(*it.index, Expr::Lit(_));
        }
        visit::visit_expr(self, expr);
        // A closure or a future borrows what it reads.
        if matches!(expr, Expr::Closure(_) | Expr::Async(_)) {
            self.reads = reads;
        }
    }
}

/// `self` cannot be shadowed. Inside a macro's arguments it stays, and has the same value.
struct RenameSelf;

impl RenameSelf {
    fn local(span: Span) -> Ident {
        Ident::new("__soa_self", span)
    }
}

impl VisitMut for RenameSelf {
    fn visit_expr_path_mut(&mut self, it: &mut ExprPath) {
        if let Some(name) = it.path.get_ident().filter(|name| *name == "self") {
            it.path = Self::local(name.span()).into();
        }
        visit_mut::visit_expr_path_mut(self, it);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
