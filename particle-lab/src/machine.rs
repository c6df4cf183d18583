//! Finds out what the lab is running on.

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use crate::results::{Cache, Machine};

pub(crate) fn describe() -> Machine {
    let wanted = RefreshKind::nothing()
        .with_cpu(CpuRefreshKind::nothing())
        .with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(wanted);
    Machine {
        processor: system.cpus().first().map_or("unknown", |cpu| cpu.brand().trim()).into(),
        cores: cores(),
        memory_bytes: system.total_memory(),
        caches: caches(),
        vector_instructions: vector_instructions(),
        system: format!("{} on {}", std::env::consts::OS, std::env::consts::ARCH),
        compiler: env!("LAB_COMPILER").into(),
        profile: env!("LAB_PROFILE").into(),
        debug_build: cfg!(debug_assertions),
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The bytes that an experiment may fill: most of what is free, within a container's limit.
pub(crate) fn memory_budget() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let limit = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    match system.available_memory() {
        // A system that does not tell.
        0 => u64::MAX,
        available => available.min(limit.unwrap_or(available)) / 5 * 4,
    }
}

#[cfg(target_arch = "x86_64")]
fn caches() -> Vec<Cache> {
    let all = raw_cpuid::CpuId::new().get_cache_parameters().into_iter().flatten();
    let data = all.filter(|cache| cache.cache_type() != raw_cpuid::CacheType::Instruction);
    data.map(|cache| {
        let lines = cache.sets() * cache.associativity() * cache.physical_line_partitions();
        Cache { level: cache.level(), bytes: lines * cache.coherency_line_size() }
    })
    .collect()
}

#[cfg(not(target_arch = "x86_64"))]
fn caches() -> Vec<Cache> {
    if cfg!(target_os = "macos") {
        let output = std::process::Command::new("/usr/sbin/sysctl").arg("hw").output();
        return output.map_or(Vec::new(), |it| apple_caches(&String::from_utf8_lossy(&it.stdout)));
    }
    (0..8).filter_map(linux_cache).collect()
}

/// Those of the performance cores, from what `sysctl hw` prints. `hw.l1dcachesize` and the like
/// are those of the efficiency cores.
#[cfg(any(test, not(target_arch = "x86_64")))]
fn apple_caches(sysctl: &str) -> Vec<Cache> {
    let cache = |(level, name): (u8, &str)| {
        let key = format!("hw.perflevel0.{name}cachesize:");
        let bytes = sysctl.lines().find_map(|line| line.strip_prefix(&key))?.trim().parse().ok()?;
        Some(Cache { level, bytes })
    };
    [(1, "l1d"), (2, "l2"), (3, "l3")].into_iter().filter_map(cache).collect()
}

#[cfg(not(target_arch = "x86_64"))]
fn linux_cache(index: u8) -> Option<Cache> {
    let folder = format!("/sys/devices/system/cpu/cpu0/cache/index{index}");
    let read = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).ok();
    read("type").filter(|kind| kind.trim() != "Instruction")?;
    let kibibytes: usize = read("size")?.trim().strip_suffix('K')?.parse().ok()?;
    Some(Cache { level: read("level")?.trim().parse().ok()?, bytes: kibibytes * 1024 })
}

fn vector_instructions() -> Vec<String> {
    #[cfg(target_arch = "x86_64")]
    let known = [
        ("SSE2", true),
        ("AVX", is_x86_feature_detected!("avx")),
        ("AVX2", is_x86_feature_detected!("avx2")),
        ("AVX-512", is_x86_feature_detected!("avx512f")),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let known = [("NEON", cfg!(target_feature = "neon"))];
    known.into_iter().filter(|(_, present)| *present).map(|(name, _)| name.into()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_mac_has_the_data_caches_of_its_performance_cores() {
        let sysctl = "hw.l1dcachesize: 65536\nhw.perflevel1.l2cachesize: 4194304\n\
            hw.perflevel0.l1icachesize: 196608\nhw.perflevel0.l1dcachesize: 131072\n\
            hw.perflevel0.l2cachesize: 12582912\n";
        let found = super::apple_caches(sysctl).into_iter().map(|it| (it.level, it.bytes));
        assert_eq!(Vec::from_iter(found), [(1, 128 << 10), (2, 12 << 20)]);
    }
}
