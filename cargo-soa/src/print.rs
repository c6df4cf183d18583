//! Writes the reports to standard output, and remarks on them to standard error.

use std::io::{self, ErrorKind, Write};

use crate::cli::Format;
use crate::report::{Finding, Report, Site, Verdict};

pub(crate) fn reports(reports: &[Report], format: Format) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let written = reports.iter().try_for_each(|report| match format {
        Format::Human => write_text(&mut out, report),
        Format::Json => writeln!(out, "{}", serde_json::to_string(report)?),
    });
    match written {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn write_text(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let Site { place, method, .. } = &report.site;
    write!(out, "{place}  {method}  {}", <&str>::from(report.verdict))?;
    match (report.rows_at_a_time, report.verdict) {
        (Some(rows), _) => writeln!(out, ", {rows} rows at a time")?,
        (None, Verdict::Vectorised) => writeln!(out, ", as a fill or a copy of whole columns")?,
        (None, _) => writeln!(out)?,
    }
    for Finding { place, cause } in &report.causes {
        let (message, cure) = cause.wording();
        writeln!(out, "    {place}  {message}: {cure}")?;
    }
    if report.causes.is_empty() && report.verdict != Verdict::Vectorised {
        writeln!(out, "    no cause was found")?;
    }
    Ok(())
}

pub(crate) fn denied(reports: &[&Report]) {
    for Report { site: Site { place, method, .. }, verdict, .. } in reports {
        eprintln!("error: `--deny` rejects `{method}` at {place}: {}", <&str>::from(*verdict));
    }
}
