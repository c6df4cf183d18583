//! Gives each loop a verdict, with its causes.

mod body;
mod calls;
mod carried;
mod cause;
mod control;
mod fast_loop;
mod masks;
mod memory;
mod operations;
mod verdict;
mod width;

pub(crate) use self::cause::{Cause, Owner, Panic};
pub(crate) use self::verdict::{Finding, Judgement, Report, Verdict};
use crate::find::Loops;
use crate::read::Code;

/// In the order of the source.
pub(crate) fn reports<'a>(code: &'a Code<'a>, loops: Loops<'a>) -> Vec<Report> {
    let mut reports = Vec::new();
    for it in &loops.compiled {
        let mut judgement = fast_loop::judge(code, it);
        sort_without_repeats(&mut judgement.causes);
        sort_without_repeats(&mut judgement.advice);
        reports.push(Report { site: it.site.clone(), kernel: Some(it.kernel), judgement });
    }
    for (site, reason) in loops.unchecked {
        let causes = vec![Finding { place: site.place.clone(), cause: Cause::Unchecked(reason) }];
        let judgement = Judgement::new(Verdict::NotChecked, None, causes);
        reports.push(Report { site, kernel: None, judgement });
    }
    for (site, walk) in loops.plain {
        let mut judgement = Judgement::new(Verdict::PlainLoop, None, Vec::new());
        judgement.advice.push(Finding { place: site.place.clone(), cause: Cause::Plain(walk) });
        reports.push(Report { site, kernel: None, judgement });
    }
    // One call can be compiled many times: for each type, caller or binary.
    sort_without_repeats(&mut reports);
    reports
}

fn sort_without_repeats<T: Ord>(items: &mut Vec<T>) {
    items.sort();
    items.dedup();
}
