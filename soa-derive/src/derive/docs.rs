//! Copies a field's docs to the views.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, Ident, Lit, LitStr, Meta};

/// What stands before the target of a link.
const LINK_STARTS: [&str; 7] = ["[`", "[", "](", "](`", "]: ", "]: `", "@"];
/// Four spaces make a code block, after the one that follows `///`.
const CODE_INDENT: &str = "     ";

/// The copy is absent while rustdoc collects tests, so that each example runs once.
pub(crate) fn for_views(attributes: &[Attribute], row: &Ident) -> TokenStream {
    let mut links = Relinker { row: format!("{row}::"), fence: None };
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let docs = Vec::from_iter(docs.map(|doc| links.attribute(doc.meta.clone())));
    if docs.is_empty() { TokenStream::new() } else { quote!(#[cfg_attr(not(doctest), #(#docs),*)]) }
}

/// Keeps a link to `Self::item` pointing at the row, and leaves code as it is.
struct Relinker {
    row: String,
    /// What opened the code block that the next line is in.
    fence: Option<String>,
}

impl Relinker {
    fn attribute(&mut self, mut doc: Meta) -> Meta {
        if let Meta::NameValue(pair) = &mut doc
            && let Expr::Lit(literal) = &mut pair.value
            && let Lit::Str(text) = &mut literal.lit
        {
            let old = text.value();
            let new = String::from_iter(old.split_inclusive('\n').map(|line| self.line(line)));
            if new != old {
                *text = LitStr::new(&new, text.span());
            }
        }
        doc
    }

    fn line(&mut self, line: &str) -> String {
        let starts = match (&self.fence, fence_of(line)) {
            (None, Some(fence)) => {
                self.fence = Some(fence.to_owned());
                &[]
            }
            (Some(open), Some(fence)) if fence.starts_with(open) => {
                self.fence = None;
                &[]
            }
            (Some(_), _) => &[],
            // Either code or part of a list, so only the start that cannot be Rust counts.
            (None, None) if line.starts_with(CODE_INDENT) => &LINK_STARTS[..1],
            (None, None) => &LINK_STARTS[..],
        };
        starts.iter().fold(line.to_owned(), |line, start| {
            line.replace(&format!("{start}Self::"), &format!("{start}{}", self.row))
        })
    }
}

/// The backticks or tildes of a line that opens or closes a code block.
fn fence_of(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t', '*', '-', '>']);
    let mark = line.chars().next().filter(|first| matches!(first, '`' | '~'))?;
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}
