//! Numbers in text. No whole number passes through a float, which would round a long one.

use std::str::FromStr;

/// Takes `12`, `12.00` and `1.2e1` alike.
pub(super) fn whole(text: &str) -> Option<i128> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (before, after) = digits.split_once('.').unwrap_or((digits, ""));
    if !after.bytes().all(|it| it.is_ascii_digit()) {
        return None;
    }
    let after = after.trim_end_matches('0');
    let number: i128 = format!("{before}{after}").parse().ok()?;
    let shift = i64::from(exponent.parse::<i32>().ok()?) - after.len() as i64;
    let factor = 10_i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    match shift < 0 {
        true => (number % factor == 0).then(|| number / factor),
        false => number.checked_mul(factor),
    }
}

/// The nearest float, unless digits would become an infinity. Blank text is a NaN, as a null is.
pub(super) fn float<F: FromStr + Copy + Into<f64>>(text: &str) -> Option<F> {
    let number: F = if text.is_empty() { "NaN" } else { text }.parse().ok()?;
    (!number.into().is_infinite() || !text.bytes().any(|it| it.is_ascii_digit())).then_some(number)
}
