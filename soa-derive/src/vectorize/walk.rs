//! Finds each function, and the expressions in it that are not evaluated at compile time.

use quote::ToTokens;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Block, Expr, ExprAwait, ExprClosure, ExprConst, ExprRepeat, ExprTry,
    GenericArgument, ImplItemFn, Item, ItemFn, ItemImpl, ItemMod, ItemTrait, Pat, ReturnType,
    Signature, Stmt, TraitItemFn, Type, parse_quote,
};

use super::attributes::{self, Turn};
use super::moves::Moves;
use super::variables::Variables;
use super::{Options, casts, editions, fragments, matches, math};
use crate::tokens::{is_punct, mentions};

/// What the rewrites need to know about the function that they are in.
pub(super) struct Function {
    pub(super) variables: Variables,
    pub(super) moves: Moves,
    pub(super) self_may_be_float: bool,
    pub(super) self_may_be_boxed: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    options: &'a Options,
    /// Inside an item that is rewritten later. Only the grouping of fragments is seen to there.
    is_waiting: bool,
    /// The type of the `impl` block, if that is part of the annotated item.
    self_type: Option<&'a Type>,
    /// `None` in a constant context, which cannot call the replacements.
    function: Option<&'a Function>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        Self { options, is_waiting: false, self_type: None, function: None }
    }

    fn at_compile_time(&self) -> Self {
        Self { function: None, ..*self }
    }

    /// The walk for an item with these attributes. If the item must wait, this gives it a turn.
    fn enter(&self, attributes: &mut Vec<Attribute>) -> Self {
        let turn = attributes::turn(attributes, self.options);
        if turn == Turn::AfterOtherMacros && !self.is_waiting {
            attributes.push(self.options.repeated());
        }
        Self { is_waiting: self.is_waiting || turn != Turn::Now, function: None, ..*self }
    }

    fn function(&self, attributes: &mut Vec<Attribute>, sig: &mut Signature, body: &mut Block) {
        let mut walk = self.enter(attributes);
        walk.visit_signature_mut(sig);
        if walk.is_waiting || sig.constness.is_some() || attributes::has_any(attributes, &["naked"])
        {
            return walk.visit_block_mut(body);
        }
        let function = self.survey(sig, body);
        let returns_nothing = matches!(sig.output, ReturnType::Default);
        Walk { function: Some(&function), ..walk }.block(body, returns_nothing);
        let support = self.options.support(sig.ident.span());
        body.stmts.insert(0, parse_quote!(use #support::fallbacks::*;));
    }

    fn survey(&self, signature: &Signature, body: &Block) -> Function {
        let mut moves = Moves::default();
        moves.visit_block(body);
        let self_type = self.self_type.map(ToTokens::to_token_stream);
        let receiver = signature.receiver().to_token_stream();
        Function {
            variables: Variables::of(signature, body),
            moves,
            self_may_be_boxed: self_type.iter().chain([&receiver]).any(|it| mentions(it, "Box")),
            self_may_be_float: self_type
                .as_ref()
                .is_none_or(|it| mentions(it, "f32") || mentions(it, "f64")),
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

    /// Visits an expression whose value is dropped or cannot be a float. A call there stays.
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
            Expr::Match(it) => {
                let can_chain = self.function.is_some_and(|within| matches::can_chain(it, within));
                self.visit_expr_mut(&mut it.expr);
                for arm in &mut it.arms {
                    self.visit_pat_mut(&mut arm.pat);
                    self.not_a_float(&mut arm.body);
                }
                if can_chain {
                    matches::chain(it, self.options);
                }
            }
            _ => self.visit_expr_mut(expr),
        }
    }
}

impl VisitMut for Walk<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let is_waiting = self.is_waiting || attributes::is_data_with_a_macro(item);
        visit_mut::visit_item_mut(&mut Self { is_waiting, ..Self::new(self.options) }, item);
    }

    fn visit_item_mod_mut(&mut self, item: &mut ItemMod) {
        if item.content.is_some() {
            visit_mut::visit_item_mod_mut(&mut self.enter(&mut item.attrs), item);
        }
    }

    fn visit_item_trait_mut(&mut self, item: &mut ItemTrait) {
        visit_mut::visit_item_trait_mut(&mut self.enter(&mut item.attrs), item);
    }

    fn visit_item_impl_mut(&mut self, item: &mut ItemImpl) {
        let self_type = item.self_ty.clone();
        let mut walk = Walk { self_type: Some(&self_type), ..self.enter(&mut item.attrs) };
        visit_mut::visit_item_impl_mut(&mut walk, item);
    }

    fn visit_item_fn_mut(&mut self, item: &mut ItemFn) {
        self.function(&mut item.attrs, &mut item.sig, &mut item.block);
    }

    fn visit_impl_item_fn_mut(&mut self, item: &mut ImplItemFn) {
        self.function(&mut item.attrs, &mut item.sig, &mut item.block);
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut TraitItemFn) {
        match &mut item.default {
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
        let Some(function) = self.function else { return visit_mut::visit_expr_mut(self, expr) };
        // Each is judged first, while its operands are still as the user wrote them.
        match expr {
            Expr::MethodCall(call) => {
                let form = math::form(call, function);
                self.visit_expr_method_call_mut(call);
                if let Some(form) = form {
                    *expr = math::method(call, form, self.options);
                }
            }
            Expr::Call(call) => {
                self.visit_expr_call_mut(call);
                math::function(call, self.options);
            }
            Expr::Cast(cast) if casts::may_convert_a_float(cast, &function.variables) => {
                self.visit_expr_cast_mut(cast);
                *expr = casts::branch_free(cast, self.options);
            }
            Expr::Match(it) if matches::can_chain(it, function) => {
                self.visit_expr_match_mut(it);
                matches::chain(it, self.options);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
        editions::protect_captures(closure);
        visit_mut::visit_expr_closure_mut(self, closure);
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(&mut self.at_compile_time(), ty);
        fragments::ungroup_type(ty);
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        match pattern {
            Pat::Guard(guarded) => {
                self.visit_pat_mut(&mut guarded.pat);
                self.visit_expr_mut(&mut guarded.guard);
            }
            _ => visit_mut::visit_pat_mut(&mut self.at_compile_time(), pattern),
        }
    }

    fn visit_expr_repeat_mut(&mut self, repeat: &mut ExprRepeat) {
        self.visit_expr_mut(&mut repeat.expr);
        self.at_compile_time().visit_expr_mut(&mut repeat.len);
    }

    fn visit_expr_const_mut(&mut self, block: &mut ExprConst) {
        visit_mut::visit_expr_const_mut(&mut self.at_compile_time(), block);
    }

    fn visit_generic_argument_mut(&mut self, argument: &mut GenericArgument) {
        visit_mut::visit_generic_argument_mut(&mut self.at_compile_time(), argument);
    }

    fn visit_attribute_mut(&mut self, _: &mut Attribute) {}
}
