//! Macros that make a struct differ from what the derive saw.

use std::collections::BTreeMap;
use std::sync::Mutex;

use proc_macro::{Span, TokenStream, TokenTree};

/// Replaces the item with the attribute's arguments.
#[proc_macro_attribute]
pub fn replace_with(replacement: TokenStream, _: TokenStream) -> TokenStream {
    replacement
}

/// `odd_one_out!(3, [A], [B])` is `B` at its expansion number 3, counted from 0, and `A` at the
/// others. The copies of a call have its place in the source, so each call has its own count.
#[proc_macro]
pub fn odd_one_out(input: TokenStream) -> TokenStream {
    static COUNTS: Mutex<BTreeMap<(usize, usize), usize>> = Mutex::new(BTreeMap::new());

    let tokens = Vec::from_iter(input);
    let [odd, _, TokenTree::Group(usual), _, TokenTree::Group(other)] = &tokens[..] else {
        panic!("expected `number, [A], [B]`")
    };
    let place: Span = odd.span();
    let mut counts = COUNTS.lock().unwrap();
    let count = counts.entry((place.line(), place.column())).or_default();
    let is_odd = odd.to_string() == count.to_string();
    *count += 1;
    if is_odd { other.stream() } else { usual.stream() }
}
