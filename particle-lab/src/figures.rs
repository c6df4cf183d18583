//! Numbers and names, as people read them.

pub(crate) use soa_timing::grouped;

/// To three significant digits, or whole if it has more than those.
pub(crate) fn rounded(value: f64) -> String {
    if value >= 99.95 {
        return grouped(value.round() as usize);
    }
    let decimals = if value > 0.0 { 2.0 - value.log10().floor() } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}

/// As `rounded`, with no zeros at the end of its fraction.
pub(crate) fn short(value: f64) -> String {
    let text = rounded(value);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

pub(crate) fn times(ratio: f64) -> String {
    if (0.1..1.0).contains(&ratio) { format!("{ratio:.2}×") } else { rounded(ratio) + "×" }
}

/// For an axis: 500, 20k or 1.5M.
pub(crate) fn abbreviated(value: f64) -> String {
    match value {
        1e6.. => short(value / 1e6) + "M",
        1e3.. => short(value / 1e3) + "k",
        _ => short(value),
    }
}

pub(crate) fn bytes(count: u64) -> String {
    let power = (count.max(1).ilog2() / 10).min(3);
    let unit = ["bytes", "KiB", "MiB", "GiB"][power as usize];
    format!("{} {unit}", short(count as f64 / f64::from(1 << (10 * power))))
}

/// Without the control characters that would steer a terminal.
pub(crate) fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits() {
        assert_eq!(
            [0.012345, 1.0, 65.47, 2_000_040.4].map(rounded),
            ["0.0123", "1.00", "65.5", "2,000,040"]
        );
        assert_eq!([0, 32 << 10, 3 << 29].map(bytes), ["0 bytes", "32 KiB", "1.5 GiB"]);
    }
}
