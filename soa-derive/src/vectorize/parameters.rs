//! Points a `&T` parameter at a local copy. LLVM will not hoist a read through a reference out of
//! an `if`, but it will a read of a local.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Block, ExprPath, FnArg, Ident, Item, Lifetime, Pat, ReceiverKind, Signature, Type, parse_quote,
};

use super::{Library, uses};
use crate::tokens::{count_ident, mentions};

/// The parameters, `self` among them, whose address does not seem to matter.
pub(super) fn worth_copying(signature: &Signature, body: &Block) -> Vec<Ident> {
    let (output, tokens) = (signature.output.to_token_stream(), body.to_token_stream());
    // A future or an `impl Trait` holds on to every parameter.
    let holds_on = signature.asyncness.is_some() || mentions(&output, "impl");
    if holds_on || uses::depends_on_addresses(&quote!(#signature #tokens)) {
        return Vec::new();
    }
    let is_worth_it = |name: &Ident| {
        count_ident(&tokens, name) != 0 && uses::allow_a_copy(name, &signature.ident, body)
    };
    signature.inputs.iter().filter_map(shared_reference).filter(is_worth_it).collect()
}

pub(super) fn copy(names: &[Ident], signature: &Signature, body: &mut Block, library: &Library) {
    if names.is_empty() {
        return;
    }
    let borrows_self =
        signature.receiver().is_some_and(|it| matches!(it.kind, ReceiverKind::Reference(..)));
    let mut statements = TokenStream::new();
    for (number, name) in names.iter().enumerate() {
        let support = library.support(name.span());
        let room = format_ident!("__soa_room{number}", span = Span::mixed_site());
        let local = if name == "self" { RenameSelf::local(name.span()) } else { name.clone() };
        // Where `self` is a reference, an elided lifetime in the result is that of `self`.
        let output = (name == "self" || !borrows_self).then_some(&signature.output);
        statements.extend(quote! {
            let mut #room = #support::room();
            let #local = #support::Parameter(#name, #support::PhantomData::<fn(&()) #output>)
                .__soa_copy_to(&mut #room);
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
