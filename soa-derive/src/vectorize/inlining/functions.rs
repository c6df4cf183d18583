//! Lists the functions of an item, at any depth.

use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Block, Ident, ImplItemFn, Item, ItemFn, ItemImpl, ItemMod, ItemTrait, Signature,
    TraitItemFn, Type,
};

use crate::vectorize::Options;
use crate::vectorize::attributes::{self, Turn};

pub(super) struct Function<'a> {
    pub(super) attributes: &'a mut Vec<Attribute>,
    pub(super) signature: &'a Signature,
    pub(super) body: &'a Block,
    /// The name of the type or the trait that it belongs to.
    pub(super) owner: Option<&'a Ident>,
    /// Whether it is rewritten later, by another expansion of the attribute.
    pub(super) is_waiting: bool,
}

/// Calls `visit` on each function that has a body, always in the same order.
pub(super) fn for_each(item: &mut Item, options: &Options, mut visit: impl FnMut(Function<'_>)) {
    Search { visit: &mut visit, options, owner: None, is_waiting: false }.visit_item_mut(item);
}

struct Search<'a> {
    visit: &'a mut dyn FnMut(Function<'_>),
    options: &'a Options,
    owner: Option<Ident>,
    is_waiting: bool,
}

impl Search<'_> {
    fn enter(&mut self, attributes: &[Attribute], owner: Option<Ident>) -> Search<'_> {
        let is_waiting = self.is_waiting || attributes::turn(attributes, self.options) != Turn::Now;
        Search { visit: self.visit, options: self.options, owner, is_waiting }
    }

    fn function(
        &mut self,
        attributes: &mut Vec<Attribute>,
        signature: &Signature,
        body: &mut Block,
    ) {
        let owner = self.owner.clone();
        let mut inside = self.enter(attributes, None);
        let (owner, is_waiting) = (owner.as_ref(), inside.is_waiting);
        (inside.visit)(Function { attributes, signature, body, owner, is_waiting });
        inside.visit_block_mut(body);
    }
}

impl VisitMut for Search<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        if !attributes::is_data_with_a_macro(item) {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_item_mod_mut(&mut self, item: &mut ItemMod) {
        visit_mut::visit_item_mod_mut(&mut self.enter(&item.attrs, None), item);
    }

    fn visit_item_trait_mut(&mut self, item: &mut ItemTrait) {
        let owner = Some(item.ident.clone());
        visit_mut::visit_item_trait_mut(&mut self.enter(&item.attrs, owner), item);
    }

    fn visit_item_impl_mut(&mut self, item: &mut ItemImpl) {
        let owner = match &*item.self_ty {
            Type::Path(it) => it.path.segments.last().map(|last| last.ident.clone()),
            _ => None,
        };
        visit_mut::visit_item_impl_mut(&mut self.enter(&item.attrs, owner), item);
    }

    fn visit_item_fn_mut(&mut self, item: &mut ItemFn) {
        self.function(&mut item.attrs, &item.sig, &mut item.block);
    }

    fn visit_impl_item_fn_mut(&mut self, item: &mut ImplItemFn) {
        self.function(&mut item.attrs, &item.sig, &mut item.block);
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut TraitItemFn) {
        if let Some(body) = &mut item.default {
            self.function(&mut item.attrs, &item.sig, body);
        }
    }
}
