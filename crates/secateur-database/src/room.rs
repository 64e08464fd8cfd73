//! Whether the work fits the machine.

use std::path::{Path, PathBuf};

use secateur::internal::has_room_for;

use crate::DatabaseError;
use crate::error::Result;
use crate::work::count;

/// The memory and the disk that a build may fill.
pub(crate) struct Room {
    memory: u64,
    disk: u64,
    folder: PathBuf,
}

impl Room {
    /// What is free now, or as much memory as the caller allows.
    pub(crate) fn beside(file: &Path, memory: Option<u64>) -> Self {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
        let folder = file.parent().unwrap_or(&file).to_owned();
        Self { memory: memory.unwrap_or_else(free_memory), disk: free_disk(&folder), folder }
    }

    /// With the disk that an earlier attempt has filled.
    pub(crate) fn reclaim(&mut self, disk: u64) {
        self.disk = self.disk.saturating_add(disk);
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }

    /// Refuses so many `positions`, or "at least" so many, unless their memory and disk fit.
    pub(crate) fn admit(&self, (least, positions): (&str, u64), memory: u64, disk: u64) -> Result {
        let needs = |need: u64, what: &str, has: u64| DatabaseError::TooLarge {
            reason: format!(
                "there are {least}{} positions, which need {least}{} {what}, but only {} can be had",
                count(positions),
                size(need),
                size(has)
            ),
        };
        if memory > self.memory {
            Err(needs(memory, "of memory", self.memory))
        } else if disk > self.disk {
            Err(needs(disk, &format!("of disk in {}", self.folder.display()), self.disk))
        } else {
            Ok(())
        }
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        ..0x2_8000_0000 => format!("{} MiB", count(bytes.div_ceil(1 << 20))),
        _ => format!("{} GiB", count(bytes.div_ceil(1 << 30))),
    }
}

/// What Linux says is available, within any container's quota. Elsewhere, what can be reserved.
fn free_memory() -> u64 {
    let report = std::fs::read_to_string("/proc/meminfo").unwrap_or_default();
    let line = report.lines().find_map(|line| line.strip_prefix("MemAvailable:"));
    let kib = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<u64>().ok());
    let mut bytes = kib.map_or(1 << 40, |kib| kib << 10).min(isize::MAX as u64) as usize;
    let reserves = |bytes| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes).is_ok();
    while bytes > 1 << 20 && !(has_room_for(bytes) && reserves(bytes)) {
        bytes -= bytes / 8;
    }
    bytes as u64
}

#[cfg(not(target_family = "wasm"))]
fn free_disk(folder: &Path) -> u64 {
    fs4::available_space(folder).unwrap_or(u64::MAX)
}

#[cfg(target_family = "wasm")]
fn free_disk(_: &Path) -> u64 {
    u64::MAX
}
