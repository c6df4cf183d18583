//! What only a file's text can say: where its functions are, and what attributes they have.

use std::ops::RangeInclusive;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, GenericParam, Generics, Meta, Signature};

/// A line and a column, both from 1, as rustc counts them.
pub(crate) type Point = (u32, u32);

/// It is empty for a file that cannot be parsed alone, such as an included expression.
#[derive(Default)]
pub(crate) struct Outline {
    /// Each comes before those inside it.
    functions: Vec<Function>,
    /// The calls and the definitions of macros, whose text is not parsed.
    macros: Vec<Macro>,
    /// The lines of each `match`.
    matches: Vec<RangeInclusive<u32>>,
}

pub(crate) struct Function {
    pub(crate) name: String,
    /// After its type's or its trait's, if it has one.
    pub(crate) full_name: String,
    pub(crate) extent: RangeInclusive<Point>,
    /// Whether it is generic or `async`, so that its user compiles it.
    pub(crate) is_template: bool,
    /// Its own, or that of an item around it.
    pub(crate) has_vectorize: bool,
    pub(crate) has_inline: bool,
    pub(crate) has_closure: bool,
    /// As it must, to return a chain with closures.
    pub(crate) returns_impl_trait: bool,
}

pub(crate) struct Macro {
    pub(crate) name: String,
    pub(crate) extent: RangeInclusive<Point>,
}

impl Outline {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader::default();
        reader.visit_file(&syn::parse_file(text).ok()?);
        Some(reader.outline)
    }

    /// The innermost one.
    pub(crate) fn function_at(&self, point: Point) -> Option<&Function> {
        self.functions.iter().rfind(|function| function.extent.contains(&point))
    }

    pub(super) fn function_named(&self, name: &str, line: u32) -> Option<&Function> {
        self.functions.iter().rfind(|it| it.name == name && lines(&it.extent).contains(&line))
    }

    pub(crate) fn macro_at(&self, point: Point) -> Option<&Macro> {
        self.macros.iter().find(|it| it.extent.contains(&point))
    }

    /// Whether a `match` may be at `line`, which is zero if the optimiser has lost it.
    pub(crate) fn may_match_at(&self, line: u32) -> bool {
        let in_macros = self.macros.iter().filter(|it| it.name == "macro_rules");
        let mut ranges = self.matches.iter().cloned().chain(in_macros.map(|it| lines(&it.extent)));
        ranges.any(|range| line == 0 || range.contains(&line))
    }
}

pub(crate) fn lines(extent: &RangeInclusive<Point>) -> RangeInclusive<u32> {
    extent.start().0..=extent.end().0
}

/// What a function takes from the items around it.
#[derive(Clone, Default)]
struct Surroundings {
    owner: Option<String>,
    is_generic: bool,
    has_vectorize: bool,
}

#[derive(Default)]
struct Reader {
    outline: Outline,
    around: Surroundings,
}

impl Reader {
    fn within(
        &mut self,
        attributes: &[Attribute],
        (owner, is_generic): (Option<String>, bool),
        visit: impl FnOnce(&mut Self),
    ) {
        let has_vectorize = self.around.has_vectorize || has_attribute(attributes, "vectorize");
        let inner = Surroundings { owner, is_generic, has_vectorize };
        let outer = std::mem::replace(&mut self.around, inner);
        visit(self);
        self.around = outer;
    }

    fn function(&mut self, attributes: &[Attribute], signature: &Signature, body: &Block) {
        let [mut inputs, mut output, mut block]: [Contents; 3] = Default::default();
        signature.inputs.iter().for_each(|input| inputs.visit_fn_arg(input));
        output.visit_return_type(&signature.output);
        block.visit_block(body);
        let name = signature.ident.unraw().to_string();
        let owner = self.around.owner.iter().map(|owner| format!("{owner}::"));
        self.outline.functions.push(Function {
            full_name: owner.chain([name.clone()]).collect(),
            name,
            extent: extent(signature.fn_token.span, body.brace_token.span.close()),
            is_template: self.around.is_generic
                || is_generic(&signature.generics)
                || inputs.has_impl_trait
                || signature.asyncness.is_some(),
            has_vectorize: self.around.has_vectorize || has_attribute(attributes, "vectorize"),
            has_inline: has_attribute(attributes, "inline") && !has_word(attributes, "never"),
            has_closure: block.has_closure,
            returns_impl_trait: output.has_impl_trait,
        });
        self.within(attributes, (None, false), |reader| reader.visit_block(body));
    }
}

impl Visit<'_> for Reader {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.within(&item.attrs, (None, false), |reader| visit::visit_item_mod(reader, item));
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        let owner = match &*item.self_ty {
            syn::Type::Path(it) => it.path.segments.last().map(|last| last.ident.to_string()),
            _ => None,
        };
        let kind = (owner, is_generic(&item.generics));
        self.within(&item.attrs, kind, |reader| visit::visit_item_impl(reader, item));
    }

    fn visit_item_trait(&mut self, item: &syn::ItemTrait) {
        let kind = (Some(item.ident.to_string()), true);
        self.within(&item.attrs, kind, |reader| visit::visit_item_trait(reader, item));
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        self.function(&item.attrs, &item.sig, &item.block);
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.function(&item.attrs, &item.sig, &item.block);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        if let Some(body) = &item.default {
            self.function(&item.attrs, &item.sig, body);
        }
    }

    fn visit_expr_match(&mut self, it: &syn::ExprMatch) {
        self.outline.matches.push(lines(&extent(it.match_token.span, it.brace_token.span.close())));
        visit::visit_expr_match(self, it);
    }

    fn visit_macro(&mut self, it: &syn::Macro) {
        self.outline.macros.extend(it.path.segments.last().map(|last| Macro {
            name: last.ident.to_string(),
            extent: extent(last.ident.span(), it.delimiter.span().close()),
        }));
    }
}

/// What a part of a function has in it.
#[derive(Default)]
struct Contents {
    has_impl_trait: bool,
    has_closure: bool,
}

impl Visit<'_> for Contents {
    fn visit_type_impl_trait(&mut self, _: &syn::TypeImplTrait) {
        self.has_impl_trait = true;
    }

    fn visit_expr_closure(&mut self, _: &syn::ExprClosure) {
        self.has_closure = true;
    }
}

fn extent(first: Span, last: Span) -> RangeInclusive<Point> {
    let [start, end] =
        [first.start(), last.start()].map(|it| (it.line as u32, it.column as u32 + 1));
    start..=end
}

fn is_generic(generics: &Generics) -> bool {
    generics.params.iter().any(|it| !matches!(it, GenericParam::Lifetime(_)))
}

fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| {
        let path = attribute.path();
        path.segments.last().is_some_and(|last| last.ident == name)
            || path.is_ident("cfg_attr") && has_word(std::slice::from_ref(attribute), name)
    })
}

/// Whether `word` is among the arguments of these attributes.
fn has_word(attributes: &[Attribute], word: &str) -> bool {
    fn is_in(tokens: TokenStream, word: &str) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Group(group) => is_in(group.stream(), word),
            TokenTree::Ident(name) => name == word,
            _ => false,
        })
    }
    attributes.iter().any(|it| matches!(&it.meta, Meta::List(it) if is_in(it.tokens.clone(), word)))
}
