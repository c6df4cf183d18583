//! The kernels' names on the command line.

use soa_core::Kernel;

pub(crate) fn name(kernel: Kernel) -> &'static str {
    match kernel {
        Kernel::Baseline => "baseline",
        Kernel::Avx2 => "avx2",
        Kernel::Avx512 => "avx512",
        _ => "other",
    }
}

pub(crate) fn parse(word: &str) -> Result<Vec<Kernel>, String> {
    let supported = Vec::from_iter(Kernel::supported());
    if word == "all" {
        return Ok(supported);
    }
    let kernel = [Kernel::Baseline, Kernel::Avx2, Kernel::Avx512]
        .into_iter()
        .find(|&kernel| name(kernel) == word)
        .ok_or("expected baseline, avx2, avx512 or all")?;
    if !supported.contains(&kernel) {
        let names = Vec::from_iter(supported.into_iter().map(name)).join(", ");
        return Err(format!("this processor or compiler lacks that kernel. It has: {names}"));
    }
    Ok(vec![kernel])
}
