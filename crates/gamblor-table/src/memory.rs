//! How much memory the system will let this process take.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Where a version of control groups keeps its accounts.
struct Accounts {
    /// How `/proc/self/cgroup` lists the hierarchy, which is also its folder.
    controller: &'static str,
    limits: &'static [&'static str],
    used: &'static str,
    /// The lines of `memory.stat` that count cached files, which the kernel drops when memory is needed.
    cached: [&'static str; 2],
}

const VERSIONS: [Accounts; 2] = [
    Accounts {
        controller: "",
        limits: &["memory.max", "memory.high"],
        used: "memory.current",
        cached: ["active_file", "inactive_file"],
    },
    Accounts {
        controller: "memory",
        limits: &["memory.limit_in_bytes"],
        used: "memory.usage_in_bytes",
        cached: ["total_active_file", "total_inactive_file"],
    },
];

/// Three quarters of what is free, or of what the tightest limit leaves if that is less.
pub(crate) fn at_hand() -> u64 {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let allowed = left_in_groups(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(u64::MAX);
    system.available_memory().min(allowed).min(address_space()) / 4 * 3
}

/// The least that is left in any of the process's control groups, or in any above them.
fn left_in_groups(groups: &str, root: &Path) -> Option<u64> {
    let left = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let accounts = VERSIONS.iter().find(|version| controllers.split(',').any(|name| name == version.controller))?;
        let folders = Path::new(path.trim_start_matches('/')).ancestors();
        folders.filter_map(|folder| accounts.left_in(&root.join(accounts.controller).join(folder))).min()
    };
    groups.lines().filter_map(left).min()
}

impl Accounts {
    fn left_in(&self, group: &Path) -> Option<u64> {
        let read = |file: &str| fs::read_to_string(group.join(file)).unwrap_or_default();
        let number = |file: &&str| read(file).trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(number).min()?;
        let statistics = read("memory.stat");
        let cached =
            statistics.lines().filter_map(|line| line.split_once(' ')).filter(|(name, _)| self.cached.contains(name));
        let cached: u64 = cached.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
        Some(limit.saturating_sub(number(&self.used).unwrap_or(0).saturating_sub(cached)))
    }
}

/// The limit that `ulimit -v` sets.
fn address_space() -> u64 {
    #[cfg(unix)]
    return rlimit::Resource::AS.get_soft().unwrap_or(u64::MAX);
    #[cfg(not(unix))]
    u64::MAX
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_counts_less_what_it_uses() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            ("memory.max", "9000"),
            ("jobs/memory.max", "1000\n"),
            ("jobs/memory.current", "700\n"),
            ("jobs/memory.stat", "anon 400\nactive_file 100\ninactive_file 200\n"),
            ("jobs/7/memory.max", "max\n"),
            ("jobs/8/memory.high", "500\n"),
            ("memory/old/memory.limit_in_bytes", "300\n"),
            ("memory/old/memory.usage_in_bytes", "100\n"),
        ];
        for (file, text) in files {
            fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
            fs::write(root.path().join(file), text).unwrap();
        }
        let groups = ["0::/jobs/7\n", "0::/jobs/8\n", "0::/unseen\n", "5:cpu:/jobs\n4:memory:/old\n", ""];
        let left = groups.map(|groups| left_in_groups(groups, root.path()));
        assert_eq!(left, [Some(600), Some(500), Some(9000), Some(200), None]);
    }
}
