//! The attribute's arguments, and the parts of generated code that depend on them.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::{Attribute, LitInt, LitStr, Path, Result, parse_quote};

use crate::tokens::{generated_at, text};

/// A macro may add further macros, so the attribute can wait more than once. One that is still
/// there after this many turns is no macro, but an attribute of the compiler's that is new to us.
const MAX_WAITS: u8 = 8;

#[derive(Default)]
pub(super) struct Options {
    /// The path to soa-core, if the user gave one.
    library: Option<Path>,
    approx: bool,
    /// How often the attribute has been written again, to run after other macros.
    waits: u8,
}

impl Options {
    pub(super) fn parse(arguments: TokenStream) -> Result<Self> {
        let mut options = Self::default();
        syn::meta::parser(|entry| options.add(&entry)).parse2(arguments)?;
        Ok(options)
    }

    fn add(&mut self, entry: &ParseNestedMeta<'_>) -> Result<()> {
        let has_no_value = entry.input.is_empty() || entry.input.peek(syn::Token![,]);
        match entry.path.to_token_stream().to_string().as_str() {
            "approx" if self.approx => {
                return Err(entry.error("`approx` is given twice: remove one"));
            }
            "approx" if has_no_value => self.approx = true,
            "crate" if self.library.is_some() => {
                return Err(entry.error("`crate` is given twice: remove one"));
            }
            "crate" => {
                let help = "write `crate = \"path\"`, with the path to soa-core in the quotes";
                let quoted = entry.value().and_then(|value| value.parse::<LitStr>()?.parse());
                self.library = Some(quoted.map_err(|_| entry.error(help))?);
            }
            "__waits" => self.waits = entry.value()?.parse::<LitInt>()?.base10_parse()?,
            _ => {
                return Err(
                    entry.error("`#[vectorize]` takes only `approx` and `crate = \"path\"`")
                );
            }
        }
        Ok(())
    }

    pub(super) fn has_waited(&self) -> bool {
        self.waits != 0
    }

    pub(super) fn may_wait(&self) -> bool {
        self.waits < MAX_WAITS
    }

    /// This attribute again, to be written below those that must run first.
    pub(super) fn repeated(&self) -> Attribute {
        let (library, waits) = (self.library(), self.waits + 1);
        let approx = self.approx.then(|| quote!(approx,));
        let path = self.library.iter().map(|path| path.to_token_stream().to_string());
        parse_quote!(#[#library::__private::vectorize::again(#approx #(crate = #path,)* __waits = #waits)])
    }

    /// Whether `attribute` came from [`Self::repeated`].
    pub(super) fn is_repeated(attribute: &Attribute) -> bool {
        text(attribute.path().to_token_stream()).ends_with("__private::vectorize::again")
    }

    pub(super) fn library(&self) -> TokenStream {
        self.library.as_ref().map_or_else(|| quote!(::soa_core), ToTokens::to_token_stream)
    }

    /// The module that rewritten code calls, spelled so that an error points at `span`.
    pub(super) fn support(&self, span: Span) -> TokenStream {
        let library = self.library();
        let relocate = |mut token: TokenTree| {
            token.set_span(generated_at(span));
            token
        };
        quote!(#library::__private::vectorize).into_iter().map(relocate).collect()
    }

    /// The arguments for the `APPROX` and `DEBUG` parameters of soa-core's `Math`.
    pub(super) fn math_mode(&self, span: Span) -> TokenStream {
        let (support, approx) = (self.support(span), self.approx);
        quote_spanned!(generated_at(span)=> #approx, { #support::cfg!(debug_assertions) })
    }
}
