//! Finds each function, and the expressions in it that are not evaluated at compile time.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Block, Expr, ExprAwait, ExprConst, ExprRepeat, ExprTry, GenericArgument, ImplItem,
    Item, ItemImpl, Pat, ReturnType, Signature, Stmt, TraitItemFn, Type, parse_quote,
};

use super::{Library, casts, fragments, inlining, matches, math, parameters};
use crate::tokens::{is_punct, mentions};

pub(super) struct Walk<'a> {
    library: &'a Library,
    /// False in a constant context, which cannot call the replacements.
    at_run_time: bool,
    self_may_be_float: bool,
}

impl<'a> Walk<'a> {
    pub(super) fn new(library: &'a Library) -> Self {
        Self { library, at_run_time: false, self_may_be_float: true }
    }

    fn within(&mut self, at_run_time: bool, visit: impl FnOnce(&mut Self)) {
        visit(&mut Self { at_run_time, ..*self });
    }

    fn function(&mut self, attributes: &mut Vec<Attribute>, sig: &mut Signature, body: &mut Block) {
        let is_naked = attributes.iter().any(|it| inlining::names_any(it, &["naked"]));
        let at_run_time = sig.constness.is_none() && !is_naked;
        inlining::force(attributes);
        self.within(false, |walk| walk.visit_signature_mut(sig));
        let copied = parameters::worth_copying(sig, body);
        let returns_nothing = matches!(sig.output, ReturnType::Default);
        self.within(at_run_time, |walk| walk.block(body, returns_nothing));
        if at_run_time {
            parameters::copy(&copied, sig, body, self.library);
            let support = self.library.support(sig.ident.span());
            body.stmts.insert(0, parse_quote!(use #support::fallbacks::*;));
        }
    }

    fn block(&mut self, block: &mut Block, is_unused: bool) {
        let length = block.stmts.len();
        for (statement, number) in block.stmts.iter_mut().zip(1..) {
            let Stmt::Expr(expr, end) = statement else {
                self.visit_stmt_mut(statement);
                continue;
            };
            // Under `#[cfg]`, a block may be the last one that remains.
            let has_attribute =
                || is_punct(expr.to_token_stream().into_iter().next().as_ref(), '#');
            match is_unused || end.is_some() || number < length && !has_attribute() {
                true => self.not_a_float(expr),
                false => self.visit_expr_mut(expr),
            }
        }
    }

    /// Visits an expression whose value is dropped or cannot be a float. A call there needs no
    /// rewrite, and may well take `&mut self`, which the rewrite would reject.
    fn not_a_float(&mut self, expr: &mut Expr) {
        fragments::ungroup_expression(expr);
        match expr {
            Expr::MethodCall(it) => self.visit_expr_method_call_mut(it),
            Expr::Call(it) => self.visit_expr_call_mut(it),
            Expr::Paren(it) => self.not_a_float(&mut it.expr),
            Expr::Block(it) => self.block(&mut it.block, true),
            Expr::Unsafe(it) => self.block(&mut it.block, true),
            Expr::Loop(it) => self.block(&mut it.body, true),
            Expr::While(it) => {
                self.visit_expr_mut(&mut it.cond);
                self.block(&mut it.body, true);
            }
            Expr::ForLoop(it) => {
                self.visit_pat_mut(&mut it.pat);
                self.visit_expr_mut(&mut it.expr);
                self.block(&mut it.body, true);
            }
            Expr::If(it) => {
                self.visit_expr_mut(&mut it.cond);
                self.block(&mut it.then_branch, true);
                it.else_branch.iter_mut().for_each(|(_, branch)| self.not_a_float(branch));
            }
            Expr::Match(it) if self.at_run_time => {
                self.visit_expr_mut(&mut it.expr);
                for arm in &mut it.arms {
                    self.visit_pat_mut(&mut arm.pat);
                    self.not_a_float(&mut arm.body);
                }
                matches::chain(it, self.library);
            }
            _ => self.visit_expr_mut(expr),
        }
    }
}

impl VisitMut for Walk<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Fn(it) if has_own_attribute(&it.attrs) => {}
            Item::Impl(it) if has_own_attribute(&it.attrs) => {}
            Item::Mod(it) if has_own_attribute(&it.attrs) => {}
            Item::Fn(it) => self.function(&mut it.attrs, &mut it.sig, &mut it.block),
            _ => visit_mut::visit_item_mut(&mut Self::new(self.library), item),
        }
    }

    fn visit_item_impl_mut(&mut self, item: &mut ItemImpl) {
        self.visit_type_mut(&mut item.self_ty);
        let self_type = item.self_ty.to_token_stream().into_iter().last();
        self.self_may_be_float = self_type.is_some_and(|it| math::is_float(&it.to_string()));
        visit_mut::visit_item_impl_mut(self, item);
    }

    fn visit_impl_item_mut(&mut self, item: &mut ImplItem) {
        match item {
            ImplItem::Fn(it) if has_own_attribute(&it.attrs) => {}
            ImplItem::Fn(it) => self.function(&mut it.attrs, &mut it.sig, &mut it.block),
            _ => visit_mut::visit_impl_item_mut(self, item),
        }
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut TraitItemFn) {
        match &mut item.default {
            Some(_) if has_own_attribute(&item.attrs) => {}
            Some(body) => self.function(&mut item.attrs, &mut item.sig, body),
            None => self.visit_signature_mut(&mut item.sig),
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.block(block, false);
    }

    fn visit_expr_try_mut(&mut self, it: &mut ExprTry) {
        self.not_a_float(&mut it.expr);
    }

    fn visit_expr_await_mut(&mut self, it: &mut ExprAwait) {
        self.not_a_float(&mut it.base);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        fragments::ungroup_expression(expr);
        // Judged first, while the operand is still as the user wrote it.
        let is_float_cast = matches!(expr, Expr::Cast(cast) if casts::may_convert_a_float(cast));
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            _ if !self.at_run_time => {}
            Expr::MethodCall(call) => math::method(call, self.self_may_be_float, self.library),
            Expr::Call(call) => math::function(call, self.library),
            Expr::Cast(cast) if is_float_cast => *expr = casts::branch_free(cast, self.library),
            Expr::Match(it) => matches::chain(it, self.library),
            _ => {}
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        self.within(false, |walk| visit_mut::visit_type_mut(walk, ty));
        fragments::ungroup_type(ty);
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        match pattern {
            Pat::Guard(guarded) => {
                self.visit_pat_mut(&mut guarded.pat);
                self.visit_expr_mut(&mut guarded.guard);
            }
            _ => self.within(false, |walk| visit_mut::visit_pat_mut(walk, pattern)),
        }
    }

    fn visit_expr_repeat_mut(&mut self, repeat: &mut ExprRepeat) {
        self.visit_expr_mut(&mut repeat.expr);
        self.within(false, |walk| walk.visit_expr_mut(&mut repeat.len));
    }

    fn visit_expr_const_mut(&mut self, block: &mut ExprConst) {
        self.within(false, |walk| visit_mut::visit_expr_const_mut(walk, block));
    }

    fn visit_generic_argument_mut(&mut self, argument: &mut GenericArgument) {
        self.within(false, |walk| visit_mut::visit_generic_argument_mut(walk, argument));
    }

    fn visit_attribute_mut(&mut self, _: &mut Attribute) {}
}

/// Such an item is rewritten when its own `#[vectorize]` expands.
fn has_own_attribute(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| mentions(&attribute.path().to_token_stream(), "vectorize"))
}
