//! Text for a terminal of 80 columns. It has colour only on a terminal.

use console::Style;
use textwrap::{Options, WordSplitter};

use super::cells::{self, Column};
use crate::experiments;
use crate::figures::{printable, times};
use crate::results::{Judgement, Outcome, Results, Verdict};

const WIDTH: usize = 80;
const GAP: &str = "  ";
const NO_BREAK: char = '\u{a0}';

pub(crate) fn list() -> String {
    experiments::ALL.iter().map(|it| format!("{:<15}{}\n", it.id, it.title)).collect()
}

pub(crate) fn heading(results: &Results) -> String {
    let line =
        |(name, value): (&str, String)| wrapped(&value, &format!("{name:<10}"), &" ".repeat(10));
    let guide = "Each claim's ratio is the speed-up of what it names first, with a 95% confidence \
        interval. The spread runs from the best try to the 75th percentile.";
    String::from_iter(cells::circumstances(results).into_iter().map(line))
        + "\n"
        + &wrapped(guide, "", "")
}

pub(crate) fn experiment(outcome: &Outcome) -> String {
    let title = wrapped(&format!("{}: {}", outcome.id, outcome.title), "", "");
    let mut paragraphs = vec![format!("\n{}\n", console::style(title.trim_end()).bold())];
    for section in cells::sections(outcome) {
        paragraphs
            .push(wrapped(&cells::caption(&section), GAP, GAP) + &table(&cells::columns(&section)));
    }
    paragraphs.push(outcome.claims.iter().map(claim).collect());
    paragraphs.push(cells::omissions(outcome).iter().map(|it| wrapped(it, GAP, GAP)).collect());
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

pub(crate) fn summary(results: &Results) -> String {
    let sentences = [cells::tally(results)].into_iter().chain(cells::incompleteness(results));
    format!("\n{}", String::from_iter(sentences.map(|it| wrapped(&it, "", ""))))
}

/// Breaks lines only at spaces, and keeps a size with its unit, so no figure is split.
pub(super) fn wrapped(text: &str, first_indent: &str, indent: &str) -> String {
    let options = Options::new(WIDTH).initial_indent(first_indent).subsequent_indent(indent);
    let options = options.break_words(false).word_splitter(WordSplitter::NoHyphenation);
    let glue = |text: String, unit| text.replace(&format!(" {unit}"), &format!("{NO_BREAK}{unit}"));
    let text = ["KiB", "MiB", "GiB"].into_iter().fold(printable(text), glue);
    textwrap::fill(&text, options).replace(NO_BREAK, " ") + "\n"
}

fn claim(claim: &Judgement) -> String {
    let style = match claim.verdict {
        Verdict::Holds => Style::new().green(),
        Verdict::NoDifference => Style::new().cyan(),
        Verdict::Reversed | Verdict::NotEqual => Style::new().red(),
        Verdict::Unclear => Style::new().yellow(),
    };
    let (name, indent) = (format!("{GAP}{:<15}", claim.verdict.name()), " ".repeat(17));
    let figures = match cells::evidence(claim).as_str() {
        "" => times(claim.ratio),
        evidence => format!("{} ({evidence})", times(claim.ratio)),
    };
    wrapped(&claim.text, &style.apply_to(name).to_string(), &indent)
        + &wrapped(&figures, &indent, &indent)
}

/// Columns that do not fit go into a further table, which names the variants again.
fn table(columns: &[Column]) -> String {
    let width = |column: &Column| {
        column.cells.iter().chain([&column.heading]).map(|it| it.chars().count()).max().unwrap_or(0)
    };
    let names = columns.iter().take_while(|it| ["Variant", "Count"].contains(&it.heading.as_str()));
    let names = Vec::from_iter(names);
    let mut parts = vec![names.clone()];
    for column in &columns[names.len()..] {
        let taken = |part: &[&Column]| part.iter().map(|it| GAP.len() + width(it)).sum::<usize>();
        match parts.last_mut() {
            Some(part) if taken(part) + taken(&[column]) <= WIDTH => part.push(column),
            _ => parts.push([&names[..], &[column]].concat()),
        }
    }
    let draw = |part: &Vec<&Column>| {
        let line = |cell: &dyn Fn(&Column) -> &String| {
            let padded = part.iter().enumerate().map(|(place, column)| match place {
                0 => format!("{GAP}{:<1$}", cell(column), width(column)),
                _ => format!("{GAP}{:>1$}", cell(column), width(column)),
            });
            printable(String::from_iter(padded).trim_end()) + "\n"
        };
        let body = (0..columns[0].cells.len()).map(|index| line(&|it| &it.cells[index]));
        line(&|it| &it.heading) + &String::from_iter(body)
    };
    Vec::from_iter(parts.iter().map(draw)).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_stays_on_one_line() {
        let start = "x".repeat(WIDTH - 4);
        assert_eq!(wrapped(&format!("{start} 256 MiB"), "", ""), format!("{start}\n256 MiB\n"));
    }

    #[test]
    fn a_table_too_wide_continues_below_with_its_numbers_whole() {
        let column = |heading: &str, cell: &str| Column {
            heading: heading.into(),
            cells: vec![cell.into()],
        };
        let mut columns = vec![column("Variant", "limit-all-cores")];
        columns.extend((0..6).map(|_| column("Best", "123,456,789")));
        let text = table(&columns);
        assert!(text.lines().all(|line| line.len() <= WIDTH), "{text}");
        assert_eq!(
            (text.matches("123,456,789").count(), text.matches("limit-all-cores").count()),
            (6, 2)
        );
    }
}
