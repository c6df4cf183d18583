//! Finds the parts of variables that code may move out.

use syn::visit::{self, Visit};
use syn::{Expr, Ident, Item, Macro};

use super::places;
use super::variables::{is_assignment, is_comparison};
use crate::tokens::mentions;

#[derive(Default)]
pub(super) struct Moves {
    /// Each variable, with the steps to the part of it that is used as a value.
    parts: Vec<(Ident, Vec<String>)>,
    macros: Vec<Macro>,
}

impl Moves {
    /// How many uses may move something out from inside the place that `steps` lead to.
    pub(super) fn out_of(&self, variable: &Ident, steps: &[String]) -> usize {
        let is_inside = |(name, part): &&(Ident, Vec<String>)| {
            name == variable && part.len() > steps.len() && part.starts_with(steps)
        };
        let may_hide_one = |it: &&Macro| mentions(&it.tokens, &variable.to_string());
        self.parts.iter().filter(is_inside).count()
            + self.macros.iter().filter(may_hide_one).count()
    }

    /// Visits an expression that stays where it is, if it is a place.
    fn visit_in_place(&mut self, expr: &Expr) {
        if let Expr::Index(it) = places::bare(expr) {
            self.visit_expr(&it.index);
        }
        match places::parent(expr) {
            Some(parent) => self.visit_in_place(parent),
            None => self.visit_expr(expr),
        }
    }
}

impl Visit<'_> for Moves {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Reference(it) => self.visit_in_place(&it.expr),
            Expr::Assign(it) => {
                self.visit_in_place(&it.left);
                self.visit_expr(&it.right);
            }
            Expr::Binary(it) if is_comparison(it.op) => {
                self.visit_in_place(&it.left);
                self.visit_in_place(&it.right);
            }
            Expr::Binary(it) if is_assignment(it.op) => {
                self.visit_in_place(&it.left);
                self.visit_expr(&it.right);
            }
            _ if places::parent(expr).is_some() => {
                self.parts
                    .extend(places::variable(expr).map(|it| (it.clone(), places::steps(expr))));
                self.visit_in_place(expr);
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_macro(&mut self, it: &Macro) {
        self.macros.push(it.clone());
    }

    fn visit_item(&mut self, item: &Item) {
        if let Item::Macro(it) = item {
            self.visit_macro(&it.mac);
        }
    }
}
