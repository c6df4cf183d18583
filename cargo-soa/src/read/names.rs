//! Names functions as the user knows them.

use super::ir::{Subprogram, unescape};

/// A function's name, after its type's if it has one. A closure has that of the function around it.
pub(crate) fn short_name(path: &[&str]) -> String {
    let mut outwards = path.iter().rev().skip_while(|segment| anonymous(segment).is_some());
    unescape(&match (outwards.next(), outwards.next()) {
        (Some(name), Some(owner)) if owner.starts_with(char::is_uppercase) => {
            format!("{owner}::{name}")
        }
        (name, _) => name.copied().unwrap_or("?").to_owned(),
    })
}

pub(crate) fn name_of(subprogram: &Subprogram<'_>) -> String {
    // In a trait's impl, only the symbol has the name of the type.
    match subprogram
        .symbol
        .filter(|_| subprogram.path.iter().any(|it| anonymous(it).is_some_and(|it| it.0 == "impl")))
    {
        Some(symbol) => short_name(&demangle(symbol).split("::").collect::<Vec<_>>()),
        None => short_name(&subprogram.path),
    }
}

pub(crate) fn is_closure(path: &[&str]) -> bool {
    path.last().is_some_and(|name| anonymous(name).is_some())
}

/// The path of the function that a closure is written in.
pub(crate) fn without_closures<'p, 'a>(path: &'p [&'a str]) -> &'p [&'a str] {
    &path[..path.iter().rposition(|it| anonymous(it).is_none()).map_or(0, |last| last + 1)]
}

/// The kind and the number of a closure or an `impl` block, in either of rustc's spellings.
pub(crate) fn anonymous(segment: &str) -> Option<(&str, u32)> {
    let bare = segment.trim_matches(['{', '}']);
    match bare.split_once(['#', '$']) {
        Some((kind, number)) => Some((kind, number.parse().ok()?)),
        // A symbol may have only `{{closure}}`.
        None => (bare != segment).then_some((bare, 0)),
    }
}

/// The path of a symbol, without generic arguments. `<T as Trait>::f` becomes `T::f`.
pub(crate) fn demangle(symbol: &str) -> String {
    let full = format!("{:#}", rustc_demangle::demangle(symbol)).replace("->", "");
    let visible_depth = usize::from(full.starts_with('<'));
    let (mut path, mut depth, mut in_self_type) = (String::new(), 0_usize, true);
    for character in full.chars() {
        match character {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            ' ' if depth <= visible_depth => in_self_type = false,
            _ if depth == 0 => {
                in_self_type = false;
                path.push(character);
            }
            _ if depth == visible_depth && in_self_type => path.push(character),
            _ => {}
        }
    }
    path.replace("::::", "::").trim_end_matches("::").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_symbols_in_both_manglings() {
        let legacy = "_ZN5alloc7raw_vec19RawVec$LT$T$C$A$GT$8grow_one17h0123456789abcdefE.llvm.12";
        assert_eq!(demangle(legacy), "alloc::raw_vec::RawVec::grow_one");
        let of_trait = "_ZN41_$LT$game..Ball$u20$as$u20$game..Step$GT$4step17h0123456789abcdefE";
        assert_eq!(demangle(of_trait), "game::Ball::step");
        assert_eq!(demangle("_RINvMCs1_4gameNtB3_4Ball4stepfEB3_"), "game::Ball::step");
        assert_eq!(demangle("atan2f"), "atan2f");
    }

    #[test]
    fn short_names_keep_the_type() {
        assert_eq!(short_name(&["game", "Ball", "step", "{closure#0}"]), "Ball::step");
        assert_eq!(short_name(&["game", "Ball", "step", "closure$0"]), "Ball::step");
        assert_eq!(short_name(&["game", "sway", "{{closure}}"]), "sway");
        assert_eq!(short_name(&["game", "physics", "step"]), "step");
    }
}
