//! `#[vectorize]`. `walk` finds the code that runs at run time, and applies the rewrites in `casts`,
//! `matches` and `math`. `inlining` chooses each function's `#[inline]`.
//!
//! A macro sees no types, so a rewrite that depends on one calls soa-core's `__private::vectorize`,
//! which leaves every other type to the user's own code.

mod attributes;
mod casts;
mod coverage;
mod editions;
mod fragments;
mod inlining;
mod matches;
mod math;
mod moves;
mod options;
mod places;
mod variables;
mod walk;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Error, Item, Result};

use self::options::Options;

pub(crate) fn expand(arguments: TokenStream, original: TokenStream) -> TokenStream {
    rewrite(arguments, &original)
        .unwrap_or_else(|error| TokenStream::from_iter([original, error.into_compile_error()]))
}

fn rewrite(arguments: TokenStream, original: &TokenStream) -> Result<TokenStream> {
    let options = Options::parse(arguments)?;
    let clarified = fragments::clarify(original.clone()).unwrap_or_else(|| original.clone());
    // The compiler has parsed the item, so this is syntax that syn does not know.
    let Ok(mut item) = syn::parse2::<Item>(clarified) else { return Ok(original.clone()) };
    let attributes = match &mut item {
        Item::Fn(it) => &mut it.attrs,
        Item::Impl(it) => &mut it.attrs,
        Item::Trait(it) => &mut it.attrs,
        Item::Mod(it) if it.content.is_some() => &mut it.attrs,
        // Another macro has copied the attribute to an item of its own making.
        _ if options.has_waited() => return Ok(original.clone()),
        _ => {
            let message = "`#[vectorize]` goes on a function with a body, an `impl` block, a trait or an inline module";
            return Err(Error::new(Span::call_site(), message));
        }
    };
    // An outer attribute has missed this one if it was renamed, or inside `cfg_attr`.
    attributes.retain(|attribute| !Options::is_repeated(attribute));
    inlining::choose(&mut item, &options);
    walk::Walk::new(&options).visit_item_mut(&mut item);

    // Clippy judges what the user wrote: many of its lints depend on the shape of the code.
    // The attribute that changes nothing keeps an import of the library's path in use.
    let library = options.library();
    Ok(quote! {
        #[cfg(clippy)] #[#library::__private::vectorize::unchanged] #original
        #[cfg(not(clippy))] #item
    })
}
