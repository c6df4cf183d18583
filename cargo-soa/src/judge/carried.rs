//! Values that one row hands to the next.

use std::collections::HashSet;
use std::ptr;

use super::body::Body;
use super::cause::Cause;
use super::verdict::Finding;
use crate::read::ir::{Callee, Instruction, Loop};

pub(super) fn carried_values<'a>(body: &Body<'a>, rows: &Loop) -> Vec<Finding> {
    let header = &body.definition.function.blocks[rows.header].instructions;
    let variables: Vec<&Instruction<'a>> = header.iter().filter(|it| it.opcode == "phi").collect();
    let findings = variables.iter().filter_map(|&variable| {
        let cycle = Cycle::of(body, variable, &variables)?;
        let cause = cycle.cause()?;
        let mut candidates = cycle.steps.iter().chain(&cycle.readers);
        let blamed = candidates.find(|it| body.has_own_line(it));
        Some(body.finding(blamed.unwrap_or(&variable), cause))
    });
    findings.collect()
}

/// How a variable of the loop gets its next value from its last.
struct Cycle<'a> {
    variable: &'a Instruction<'a>,
    /// The operations on the way, without those that only choose between two values.
    steps: Vec<&'a Instruction<'a>>,
    /// Whatever else in the loop uses one of the values, but to store it in one place.
    readers: Vec<&'a Instruction<'a>>,
    /// Whether every row changes it, by the same amount.
    is_regular: bool,
}

impl<'a> Cycle<'a> {
    fn of(
        body: &Body<'a>,
        variable: &'a Instruction<'a>,
        variables: &[&Instruction<'a>],
    ) -> Option<Self> {
        let later: HashSet<_> =
            body.reach(variable, |it| body.users(it)).map(ptr::from_ref).collect();
        let earlier = body.reach(variable, |it| body.inputs(it));
        let members: Vec<_> = earlier.filter(|it| later.contains(&ptr::from_ref(*it))).collect();
        let is_member = |it: &Instruction<'a>| members.iter().any(|member| ptr::eq(*member, it));
        if members.len() < 2 {
            return None;
        }
        let is_choice = |it: &Instruction<'_>| matches!(it.opcode, "phi" | "select");
        let is_fixed_store = |it: &Instruction<'_>| {
            it.opcode == "store" && !it.address().is_some_and(|it| body.varies(it))
        };
        let users = members.iter().flat_map(|member| body.users(member));
        let is_regular = members.iter().all(|&member| {
            let is_variable = variables.iter().any(|it| ptr::eq(*it, member));
            let mut others = body.inputs(member).into_iter().filter(|it| !is_member(it));
            is_variable
                || !is_choice(member)
                    && !others.any(|it| it.result.is_some_and(|it| body.varies(it)))
        });
        Some(Self {
            variable,
            steps: members.iter().copied().filter(|it| !is_choice(it)).collect(),
            readers: users.filter(|it| !is_member(it) && !is_fixed_store(it)).collect(),
            is_regular,
        })
    }

    /// `None` for a counter, or an integer reduction, both of which LLVM can vectorise.
    fn cause(&self) -> Option<Cause> {
        let all_are = |names: &[&str]| self.steps.iter().all(|it| names.contains(&operation(it)));
        let has_floats = self.variable.has_floats();
        if !has_floats && self.is_regular && all_are(&["add", "sub", "getelementptr", "or"]) {
            return None;
        }
        let reductions: [&[&str]; 7] = [
            &["add", "sub"],
            &["mul"],
            &["and"],
            &["or"],
            &["xor"],
            &["smin", "umin"],
            &["smax", "umax"],
        ];
        if self.readers.is_empty() && (self.steps.is_empty() || reductions.into_iter().any(all_are))
        {
            return None;
        }
        let is_comparison = |it: &&Instruction<'_>| COMPARISONS.contains(&operation(it));
        let only_picks =
            self.steps.iter().all(|it| is_comparison(it) || MOVES.contains(&it.opcode));
        if only_picks && self.steps.iter().chain(&self.readers).any(is_comparison) {
            Some(Cause::BestSoFar)
        } else if self.steps.is_empty() {
            None
        } else if self.readers.is_empty()
            && all_are(&[&["fadd", "fsub", "fma"], &MOVES[..]].concat())
        {
            Some(Cause::FloatSum)
        } else {
            Some(Cause::Carried)
        }
    }
}

const COMPARISONS: [&str; 12] = [
    "fcmp",
    "icmp",
    "minnum",
    "maxnum",
    "minimum",
    "maximum",
    "minimumnum",
    "maximumnum",
    "smin",
    "smax",
    "umin",
    "umax",
];

/// These pass a value on, or combine the results of comparisons.
const MOVES: [&str; 6] =
    ["insertelement", "extractelement", "shufflevector", "freeze", "and", "or"];

fn operation<'a>(instruction: &Instruction<'a>) -> &'a str {
    match instruction.callee() {
        Some(Callee::Intrinsic(name)) => name,
        _ => instruction.opcode,
    }
}
