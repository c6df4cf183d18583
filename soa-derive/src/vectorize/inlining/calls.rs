//! Which of an item's functions call each other, as far as their names show.

use std::collections::HashMap;

use syn::visit::{self, Visit};
use syn::{Expr, ExprCall, ExprMethodCall, ExprPath, Ident, Item, Macro};

use super::functions::Function;
use crate::tokens::mentions;
use crate::vectorize::places;
use crate::vectorize::variables::Variables;

/// In expressions, with everything inlined. Without a limit, code can double with each level.
const MAX_INLINED_SIZE: usize = 20_000;

enum Callee {
    /// `x.name()`.
    Method,
    /// `name()`, or a path with no type in it.
    Free,
    /// `Self::name()` or `self.name()`.
    Own,
    /// `Type::name()`.
    Of(Ident),
}

struct Node {
    name: Ident,
    owner: Option<Ident>,
    is_method: bool,
    /// How many expressions the body has.
    size: usize,
    calls: Vec<(Callee, Ident)>,
}

#[derive(Default)]
pub(super) struct CallGraph(Vec<Node>);

impl CallGraph {
    pub(super) fn add(&mut self, function: &Function<'_>) {
        let Function { signature, body, owner, .. } = *function;
        let (name, is_method) = (signature.ident.clone(), signature.receiver().is_some());
        let node = Node { name, owner: owner.cloned(), is_method, size: 0, calls: Vec::new() };
        let mut search = FindCalls { node, variables: Variables::of(signature, body) };
        search.visit_block(body);
        self.0.push(search.node);
    }

    /// For each function, whether it is of a bounded size, and no recursion leads to it.
    pub(super) fn can_be_forced(&self) -> Vec<bool> {
        let callees = self.callees();
        let mut callers = vec![0_usize; self.0.len()];
        callees.iter().flatten().for_each(|&callee| callers[callee] += 1);

        // A topological order, which leaves out each cycle and all that it calls.
        let mut order = Vec::from_iter((0..self.0.len()).filter(|&it| callers[it] == 0));
        let mut done = 0;
        while let Some(&caller) = order.get(done) {
            for &callee in &callees[caller] {
                callers[callee] -= 1;
                order.extend((callers[callee] == 0).then_some(callee));
            }
            done += 1;
        }

        let mut sizes: Vec<Option<usize>> = vec![None; self.0.len()];
        for &caller in order.iter().rev() {
            let inlined: usize = callees[caller].iter().filter_map(|&callee| sizes[callee]).sum();
            sizes[caller] =
                Some(self.0[caller].size + inlined).filter(|&it| it <= MAX_INLINED_SIZE);
        }
        sizes.iter().map(Option::is_some).collect()
    }

    /// For each function, the functions that its calls may mean.
    fn callees(&self) -> Vec<Vec<usize>> {
        let mut by_name: HashMap<&Ident, Vec<usize>> = HashMap::new();
        for (index, node) in self.0.iter().enumerate() {
            by_name.entry(&node.name).or_default().push(index);
        }
        let callees_of = |caller: &Node| {
            let mut found = Vec::new();
            for (callee, name) in &caller.calls {
                let namesakes = by_name.get(name).into_iter().flatten().copied();
                found.extend(namesakes.filter(|&it| match callee {
                    Callee::Method => self.0[it].is_method,
                    Callee::Free => self.0[it].owner.is_none() && !self.0[it].is_method,
                    Callee::Own => self.0[it].owner == caller.owner,
                    Callee::Of(owner) => self.0[it].owner.as_ref() == Some(owner),
                }));
            }
            found
        };
        self.0.iter().map(callees_of).collect()
    }
}

struct FindCalls {
    node: Node,
    variables: Variables,
}

impl FindCalls {
    fn add_path(&mut self, it: &ExprPath) {
        let mut names = it.path.segments.iter().rev().map(|segment| segment.ident.clone());
        let Some(name) = names.next() else { return };
        let callee = match names.next() {
            _ if it.qself.is_some() => Callee::Method,
            Some(owner) if owner == "Self" => Callee::Own,
            Some(owner) if owner.to_string().starts_with(char::is_uppercase) => Callee::Of(owner),
            Some(owner) if owner != "self" && owner != "super" => return,
            _ => Callee::Free,
        };
        self.node.calls.push((callee, name));
    }
}

impl Visit<'_> for FindCalls {
    fn visit_expr(&mut self, expr: &Expr) {
        self.node.size += 1;
        visit::visit_expr(self, expr);
    }

    fn visit_expr_call(&mut self, call: &ExprCall) {
        match places::bare(&call.func) {
            Expr::Path(it) => self.add_path(it),
            other => self.visit_expr(other),
        }
        call.args.iter().for_each(|argument| self.visit_expr(argument));
    }

    /// A function that is passed on, as in `.map(Self::depth)`.
    fn visit_expr_path(&mut self, it: &ExprPath) {
        if !it.path.get_ident().is_some_and(|name| self.variables.contains(name)) {
            self.add_path(it);
        }
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        let callee = match places::bare(&call.receiver) {
            Expr::Path(it) if it.path.is_ident("self") => Some(Callee::Own),
            // A type holds its own kind only in an `Option` or the like, and a sum is a number. So
            // `self.body.step()` in `step` is no recursion.
            Expr::Field(_) | Expr::Binary(_) if call.method == self.node.name => None,
            _ => Some(Callee::Method),
        };
        self.node.calls.extend(callee.map(|callee| (callee, call.method.clone())));
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, it: &Macro) {
        let name = &self.node.name;
        if !self.variables.contains(name) && mentions(&it.tokens, &name.to_string()) {
            self.node.calls.push((Callee::Own, name.clone()));
        }
    }

    fn visit_item(&mut self, _: &Item) {}
}
