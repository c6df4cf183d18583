//! Finds the types and values that are spelled with a long array, or with one of unknown length.

use std::collections::HashSet;

use syn::visit::{self, Visit};
use syn::{
    Expr, ExprCall, ExprMethodCall, GenericArgument, Ident, Item, Lit, Path, PathSegment,
    ReturnType, Signature, Type,
};

use crate::vectorize::places;

/// The most elements that an array can have and be small. A vectorised loop unrolls no more.
const MAX_ELEMENTS: u64 = 64;
/// Types that keep their contents off the stack.
const INDIRECT: [&str; 5] = ["Box", "Vec", "Rc", "Arc", "PhantomData"];

/// The large types and constants that the annotated item defines, and the functions that return one.
#[derive(Default)]
pub(super) struct LargeNames(HashSet<Ident>);

impl LargeNames {
    pub(super) fn within(item: &Item) -> Self {
        let mut names = Self::default();
        // A type can be large through one that is defined further down.
        loop {
            let known = names.0.len();
            names.visit_item(item);
            if names.0.len() == known {
                return names;
            }
        }
    }

    /// Whether the code that `visit` goes through has a large value of its own.
    pub(super) fn occur_in(&self, visit: impl FnOnce(&mut FindLarge<'_>)) -> bool {
        let mut search = FindLarge { names: self, copies: 1, found: false };
        visit(&mut search);
        search.found
    }
}

impl Visit<'_> for LargeNames {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Struct(it) => Some(&it.ident),
            Item::Enum(it) => Some(&it.ident),
            Item::Union(it) => Some(&it.ident),
            Item::Type(it) => Some(&it.ident),
            _ => None,
        };
        match name {
            Some(name) if self.occur_in(|search| visit::visit_item(search, item)) => {
                self.0.insert(name.clone());
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_signature(&mut self, signature: &Signature) {
        // Constructors share their names, so those are known by their type.
        let is_constructor = signature.ident == "new" || signature.ident == "from";
        if let ReturnType::Type(_, ty) = &signature.output
            && !is_constructor
            && self.occur_in(|search| search.visit_type(ty))
        {
            self.0.insert(signature.ident.clone());
        }
    }
}

pub(super) struct FindLarge<'a> {
    names: &'a LargeNames,
    /// The product of the lengths of the arrays around this place.
    copies: u64,
    found: bool,
}

impl FindLarge<'_> {
    fn array(&mut self, length: Option<u64>, visit_element: impl FnOnce(&mut Self)) {
        let outer = self.copies;
        self.copies = outer.saturating_mul(length.unwrap_or(u64::MAX));
        self.found |= self.copies > MAX_ELEMENTS;
        visit_element(self);
        self.copies = outer;
    }
}

fn literal(length: &Expr) -> Option<u64> {
    match places::bare(length) {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(it), .. }) => it.base10_parse().ok(),
        _ => None,
    }
}

/// Whether `path` is spelled like `SIZE`.
pub(super) fn is_constant(path: &Path) -> bool {
    let name = path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
    name == "N" || name.len() > 2 && !name.contains(char::is_lowercase)
}

impl Visit<'_> for FindLarge<'_> {
    fn visit_type(&mut self, ty: &Type) {
        match ty {
            Type::Array(it) => self.array(literal(&it.len), |search| search.visit_type(&it.elem)),
            Type::Reference(_) | Type::Ptr(_) => {}
            _ => visit::visit_type(self, ty),
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Repeat(it) => self.array(literal(&it.len), |search| search.visit_expr(&it.expr)),
            Expr::Array(it) => {
                self.array(Some(it.elems.len() as u64), |search| search.visit_expr_array(it));
            }
            // A variable may share its name with a function.
            Expr::Path(it)
                if it.path.get_ident().is_some() && !places::is_capitalised(&it.path) => {}
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_expr_call(&mut self, call: &ExprCall) {
        if let Expr::Path(it) = &*call.func {
            self.visit_path(&it.path);
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        self.found |= self.names.0.contains(&call.method);
        visit::visit_expr_method_call(self, call);
    }

    fn visit_path_segment(&mut self, segment: &PathSegment) {
        self.found |= self.names.0.contains(&segment.ident);
        if INDIRECT.iter().all(|name| segment.ident != name) {
            visit::visit_path_segment(self, segment);
        }
    }

    fn visit_generic_argument(&mut self, argument: &GenericArgument) {
        match argument {
            GenericArgument::Const(length) => self.array(literal(length), |_| {}),
            // The name of a constant parses as a type.
            GenericArgument::Type(Type::Path(it)) if is_constant(&it.path) => self.found = true,
            _ => visit::visit_generic_argument(self, argument),
        }
    }

    fn visit_item(&mut self, _: &Item) {}
}
