//! `#[vectorize]`. `walk` finds the code that runs at run time, and each other file is one rewrite.
//!
//! A macro sees no types, so a rewrite that depends on one calls soa-core's `__private::vectorize`,
//! which leaves every other type to the user's own code. No user expression is ever duplicated.

mod casts;
mod fragments;
mod inlining;
mod matches;
mod math;
mod parameters;
mod uses;
mod walk;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::visit_mut::VisitMut;
use syn::{Error, Item, LitStr, Path, Result};

use crate::tokens::generated_at;

pub(crate) fn expand(arguments: TokenStream, original: TokenStream) -> TokenStream {
    if arguments.to_string() == "__unchanged" {
        return original;
    }
    match rewrite(arguments, original.clone()) {
        // Clippy judges what the user wrote: many of its lints depend on the shape of the code.
        // The attribute that changes nothing keeps an import of the library's path in use.
        Ok((rewritten, Library(path))) => quote! {
            #[cfg(clippy)] #[#path::vectorize(__unchanged)] #original
            #[cfg(not(clippy))] #rewritten
        },
        Err(error) => TokenStream::from_iter([original, error.into_compile_error()]),
    }
}

fn rewrite(arguments: TokenStream, original: TokenStream) -> Result<(Item, Library)> {
    let library = Library::from_arguments(arguments)?;
    let original = fragments::clarify(original.clone()).unwrap_or(original);
    // The compiler has parsed the item, so a failure here means syntax that is newer than syn.
    let mut item: Item = syn::parse2(original)?;
    match &item {
        Item::Fn(_) | Item::Impl(_) => {}
        Item::Mod(module) if module.content.is_some() => {}
        _ => {
            let message = "`#[vectorize]` goes on a function with a body, an `impl` block or an inline module";
            return Err(Error::new(Span::call_site(), message));
        }
    }
    walk::Walk::new(&library).visit_item_mut(&mut item);
    Ok((item, library))
}

/// The path to soa-core.
struct Library(TokenStream);

impl Library {
    fn from_arguments(arguments: TokenStream) -> Result<Self> {
        let help = "write `crate = \"path\"`, with the path to soa-core in the quotes";
        let mut path: Option<Path> = None;
        let parser = syn::meta::parser(|entry| {
            if !entry.path.is_ident("crate") {
                return Err(entry.error("`#[vectorize]` takes only `crate = \"path\"`"));
            } else if path.is_some() {
                return Err(entry.error("`crate` is given twice: remove one"));
            }
            let quoted = entry.value().and_then(|value| value.parse::<LitStr>()?.parse());
            path = Some(quoted.map_err(|_| entry.error(help))?);
            Ok(())
        });
        parser.parse2(arguments)?;
        Ok(Self(path.map_or_else(|| quote!(::soa_core), ToTokens::into_token_stream)))
    }

    /// The module that rewritten code calls, spelled so that an error points at `span`.
    fn support(&self, span: Span) -> TokenStream {
        let library = &self.0;
        let tokens = quote!(#library::__private::vectorize).into_iter();
        let relocate = |mut token: proc_macro2::TokenTree| {
            token.set_span(generated_at(span));
            token
        };
        tokens.map(relocate).collect()
    }
}
