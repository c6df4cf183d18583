//! The README's chart: a bar for each variant of one case.

use soa_benches::Side;
use soa_timing::grouped;
use soa_timing::statistics::range;

use crate::cli::Options;
use crate::kernels;
use crate::results::{Measured, Time};

const WIDTH: usize = 620;
const MARGIN: usize = 14;
const TITLE_HEIGHT: usize = 38;
const BAR_HEIGHT: usize = 38;
const CAPTION_HEIGHT: usize = 26;

/// If several kernels were timed, it shows the widest.
pub(crate) fn draw(measured: &Measured, options: &Options) -> String {
    let kernel = options.kernels().pop().map(kernels::name).expect("there is always a kernel");
    let shown = |time: &&Time| time.kernel.as_deref().is_none_or(|name| name == kernel);
    let times = Vec::from_iter(measured.times.iter().filter(shown));
    let [_, longest] = range(&Vec::from_iter(times.iter().map(|time| time.ns_per_row())));

    let rows = measured.job.rows;
    let bars = String::from_iter(times.iter().enumerate().map(|(index, time)| {
        bar(time, TITLE_HEIGHT + index * BAR_HEIGHT, time.ns_per_row() / longest, rows)
    }));
    let height = TITLE_HEIGHT + times.len() * BAR_HEIGHT + CAPTION_HEIGHT;
    let (rows, caption_y) = (grouped(rows), height - MARGIN);
    let runs = match options.runs {
        1 => "One run".into(),
        runs => format!("Median of {runs} runs"),
    };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"
 font-family="system-ui, sans-serif" font-size="13" fill="#1c2128">
<rect width="100%" height="100%" rx="6" fill="#fff"/>
<text x="{MARGIN}" y="24" font-weight="600">One frame of {rows} falling particles, in ms</text>
{bars}<text x="{MARGIN}" y="{caption_y}" font-size="11">
Shorter is faster. {runs} of "scoreboard --chart", with the {kernel} kernel.</text>
</svg>
"##
    )
}

fn bar(time: &Time, top: usize, share_of_longest: f64, rows: usize) -> String {
    let full_width = WIDTH - 2 * MARGIN;
    let width = share_of_longest * full_width as f64;
    let milliseconds = time.ns_per_row() * rows as f64 / 1e6;
    let colour = if time.side == Side::Ours { "#0969da" } else { "#8c959f" };
    let name = &time.variant;
    format!(
        r#"<g transform="translate({MARGIN} {top})">
<text y="13">{name}</text>
<text x="{full_width}" y="13" text-anchor="end" font-weight="600">{milliseconds:.2}</text>
<rect y="18" width="{width:.1}" height="10" fill="{colour}"/>
</g>
"#
    )
}
