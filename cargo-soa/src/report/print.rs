//! Writes the reports to standard output, and remarks on them to standard error.

use std::io::{self, ErrorKind, Write};

use super::{json, wording};
use crate::cli::Format;
use crate::find::Site;
use crate::judge::{Finding, Report, Verdict};

pub(crate) fn reports(reports: &[Report], format: Format) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let written = reports.iter().try_for_each(|report| match format {
        Format::Human => write_text(&mut out, report),
        Format::Json => writeln!(out, "{}", json::line(report)?),
    });
    match written {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn write_text(out: &mut impl Write, Report { site, judgement, .. }: &Report) -> io::Result<()> {
    write!(out, "{}  {}  {}", site.place, site.method, wording::verdict(judgement.verdict))?;
    match (judgement.rows_at_a_time, judgement.verdict) {
        (Some(rows), _) => writeln!(out, ", {rows} rows at a time")?,
        (None, Verdict::Vectorised) => writeln!(out, ", as a fill or a copy of whole columns")?,
        (None, _) => writeln!(out)?,
    }
    for (label, findings) in [("", &judgement.causes), ("advice: ", &judgement.advice)] {
        for Finding { place, cause } in findings {
            let (message, cure) = wording::wording(cause);
            writeln!(out, "    {place}  {label}{message}: {cure}")?;
        }
    }
    if judgement.causes.is_empty() && judgement.verdict == Verdict::NotVectorised {
        writeln!(out, "    no cause was found")?;
    }
    Ok(())
}

pub(crate) fn denied(reports: &[&Report]) {
    for Report { site: Site { place, method, .. }, judgement, .. } in reports {
        let verdict = wording::verdict(judgement.verdict);
        eprintln!("error: `--deny` rejects `{method}` at {place}: {verdict}");
    }
}
