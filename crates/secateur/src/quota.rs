//! The memory quota of a container, or of any other Linux control group.
//!
//! The system grants an allocation past such a quota, and kills the process when the pages are
//! touched. So whatever grows large asks here first.

use std::fs;
use std::path::Path;

/// So much is taken without asking, so that a short search reads no file.
pub(crate) const FREE_BYTES: usize = 4 << 20;

/// The files of one version of control groups.
struct Version {
    mount: &'static str,
    /// Its name in `/proc/self/cgroup`.
    controller: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` for cached files, which count as used but give way.
    cached: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        mount: "sys/fs/cgroup/memory",
        controller: "memory",
        limits: &["memory.limit_in_bytes"],
        usage: "memory.usage_in_bytes",
        cached: ["total_active_file", "total_inactive_file"],
    },
    Version {
        mount: "sys/fs/cgroup",
        controller: "",
        // Past `high` a process is not killed, but slowed to a crawl.
        limits: &["memory.max", "memory.high"],
        usage: "memory.current",
        cached: ["active_file", "inactive_file"],
    },
];

/// Whether the process may touch `bytes` more. It reads a few files, so ask once in megabytes.
pub fn has_room_for(bytes: usize) -> bool {
    !cfg!(target_os = "linux") || has_room_under(Path::new("/"), bytes as u64)
}

/// Watches collections that grow in small steps, and may double at any of them.
#[derive(Default)]
pub(crate) struct Allowance {
    granted: usize,
}

impl Allowance {
    /// Whether they may grow on from `bytes`.
    pub(crate) fn covers(&mut self, bytes: usize) -> bool {
        self.covers_if(bytes, has_room_for)
    }

    fn covers_if(&mut self, bytes: usize, has_room_for: impl Fn(usize) -> bool) -> bool {
        if bytes > self.granted.max(FREE_BYTES) {
            if !has_room_for(bytes) {
                return false;
            }
            self.granted = bytes.saturating_add(bytes / 4);
        }
        true
    }
}

fn has_room_under(root: &Path, bytes: u64) -> bool {
    let memberships = text(&root.join("proc/self/cgroup"));
    VERSIONS.iter().all(|version| {
        // A container sees its own group at the mount, whatever the path says, and any group
        // above ours may have the tightest quota.
        let mut groups = version.group(&memberships).into_iter().flat_map(Path::ancestors);
        groups.all(|group| version.has_room(&root.join(version.mount).join(group), bytes))
    })
}

impl Version {
    /// Each line is `number:controllers:path`.
    fn group<'a>(&self, memberships: &'a str) -> Option<&'a Path> {
        memberships.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            let is_ours = controllers.split(',').any(|name| name == self.controller);
            is_ours.then(|| Path::new(path.trim_start_matches('/')))
        })
    }

    fn has_room(&self, group: &Path, bytes: u64) -> bool {
        let number = |name: &&str| text(&group.join(name)).trim().parse::<u64>().ok();
        let Some(limit) = self.limits.iter().filter_map(number).min() else { return true };
        // The rest of the program, and its neighbours, must be able to go on.
        let reserve = limit / 16 + (16 << 20);
        let needed = number(&self.usage).unwrap_or(0).saturating_add(bytes).saturating_add(reserve);
        needed <= limit || needed - limit <= self.cached_bytes(group)
    }

    fn cached_bytes(&self, group: &Path) -> u64 {
        let statistics = text(&group.join("memory.stat"));
        let lines = statistics.lines().filter_map(|line| line.split_once(' '));
        let cached = lines.filter(|(name, _)| self.cached.contains(name));
        cached.filter_map(|(_, bytes)| bytes.parse().ok()).fold(0, u64::saturating_add)
    }
}

/// A file that is missing sets no quota.
fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: &str = "1073741824\n";
    const HALF: &str = "536870912\n";

    /// How many MiB fit, up to 2,000, on a system with these files.
    fn room(memberships: &str, files: &[(&str, &str)]) -> u64 {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|(name, text)| (format!("sys/fs/cgroup/{name}"), *text));
        for (name, text) in files.chain([("proc/self/cgroup".into(), memberships)]) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let sizes: Vec<u64> = (1..=2000).collect();
        sizes.partition_point(|mib| has_room_under(root.path(), mib << 20)) as u64
    }

    #[test]
    fn the_tightest_group_of_version_2_counts() {
        assert_eq!(room("0::/\n", &[("memory.max", GIB)]), 1024 - 80);
        assert_eq!(room("0::/\n", &[("memory.max", GIB), ("memory.high", HALF)]), 512 - 48);
        let nested = [
            ("pod/job/memory.max", GIB),
            ("pod/job/memory.high", "max\n"),
            ("pod/memory.max", GIB),
            ("pod/memory.current", HALF),
            ("other/memory.max", "0\n"),
        ];
        assert_eq!(room("0::/pod/job\n", &nested), 512 - 80);
    }

    #[test]
    fn version_1_is_found_inside_a_container_and_outside() {
        let memberships = "5:cpu,cpuacct:/other\n4:memory:/docker/1:2\n0::/\n";
        for group in ["memory", "memory/docker/1:2"] {
            let [limit, usage] =
                ["limit", "usage"].map(|name| format!("{group}/memory.{name}_in_bytes"));
            assert_eq!(room(memberships, &[(&limit, GIB), (&usage, HALF)]), 512 - 80);
            assert_eq!(room(memberships, &[(&limit, "9223372036854771712\n")]), 2000);
        }
    }

    #[test]
    fn cached_files_give_way() {
        let statistics =
            "anon 5\nfile 1073741824\nactive_file 104857600\ninactive_file 209715200\n";
        let files = [("memory.max", GIB), ("memory.current", GIB), ("memory.stat", statistics)];
        assert_eq!(room("0::/\n", &files), 300 - 80);
        assert_eq!(room("0::/\n", &files[..2]), 0);
    }

    #[test]
    fn an_allowance_asks_seldom_and_ends_near_half_of_the_quota() {
        let (mut allowance, asked) = (Allowance::default(), std::cell::Cell::new(0));
        let refused = (1..1000).find(|mib| {
            !allowance.covers_if(mib << 20, |more| {
                asked.set(asked.get() + 1);
                (mib << 20) + more <= 400 << 20
            })
        });
        assert!((201..=251).contains(&refused.unwrap()) && asked.get() < 20);
    }

    #[test]
    fn what_cannot_be_read_sets_no_quota() {
        assert_eq!(room("", &[("memory.max", HALF)]), 2000);
        assert_eq!(room("0::/\n", &[("memory.max", "max\n")]), 2000);
        assert_eq!(room("nonsense\n0::/gone\n", &[("memory.max", "")]), 2000);
    }
}
