//! What a function's text shows about its variables. They are told apart by name alone, so a fact
//! is known only if it holds for each variable of that name.

use std::collections::{HashMap, HashSet};

use syn::visit::{self, Visit};
use syn::{
    BinOp, Block, Expr, ExprAssign, ExprBinary, Ident, Item, Local, Pat, PatIdent, PatType,
    Receiver, ReceiverKind, Signature, Type,
};

use super::places;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Reference,
    Immutable,
    Unknown,
}

#[derive(Default)]
pub(super) struct Variables {
    kinds: HashMap<Ident, Kind>,
    /// Those with a part that is assigned to.
    written_through: HashSet<Ident>,
}

impl Variables {
    pub(super) fn of(signature: &Signature, body: &Block) -> Self {
        let mut variables = Self::default();
        variables.visit_signature(signature);
        variables.visit_block(body);
        variables
    }

    pub(super) fn contains(&self, name: &Ident) -> bool {
        self.kinds.contains_key(name)
    }

    pub(super) fn is_reference(&self, name: &Ident) -> bool {
        match self.kinds.get(name) {
            Some(Kind::Reference) => true,
            Some(Kind::Immutable) => self.written_through.contains(name),
            _ => false,
        }
    }

    fn bind(&mut self, name: &Ident, kind: Kind) {
        let known = self.kinds.entry(name.clone()).or_insert(kind);
        if *known != kind {
            *known = Kind::Unknown;
        }
    }

    fn assign(&mut self, place: &Expr) {
        self.written_through.extend(places::parent(place).and_then(places::variable).cloned());
    }
}

impl Visit<'_> for Variables {
    fn visit_receiver(&mut self, it: &Receiver) {
        let kind = match it.kind {
            ReceiverKind::Reference(..) => Kind::Reference,
            _ => Kind::Unknown,
        };
        self.bind(&it.self_token.into(), kind);
    }

    fn visit_pat_ident(&mut self, it: &PatIdent) {
        self.bind(&it.ident, if it.mutability.is_none() { Kind::Immutable } else { Kind::Unknown });
        visit::visit_pat_ident(self, it);
    }

    fn visit_pat_type(&mut self, it: &PatType) {
        match (&*it.pat, &*it.ty) {
            (Pat::Ident(name), Type::Reference(_)) => self.bind(&name.ident, Kind::Reference),
            _ => visit::visit_pat_type(self, it),
        }
    }

    fn visit_local(&mut self, local: &Local) {
        let (Pat::Ident(name), Some(init)) = (&local.pat, &local.init) else {
            return visit::visit_local(self, local);
        };
        self.visit_local_init(init);
        if matches!(*init.expr, Expr::Reference(_)) {
            self.bind(&name.ident, Kind::Reference);
        } else {
            self.visit_pat_ident(name);
        }
    }

    fn visit_expr_assign(&mut self, it: &ExprAssign) {
        self.assign(&it.left);
        visit::visit_expr_assign(self, it);
    }

    fn visit_expr_binary(&mut self, it: &ExprBinary) {
        if is_assignment(it.op) {
            self.assign(&it.left);
        }
        visit::visit_expr_binary(self, it);
    }

    fn visit_item(&mut self, _: &Item) {}
}

/// Whether `op` is `+=` or the like.
pub(super) fn is_assignment(op: BinOp) -> bool {
    !is_comparison(op) && quote::quote!(#op).to_string().ends_with('=')
}

pub(super) fn is_comparison(op: BinOp) -> bool {
    use BinOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
}
