//! What the machine says of itself and its processes. Only Linux says it all.

use std::fs;
use std::io::{Seek, Write};
use std::time::{Duration, Instant};

use crate::Outcome;

/// The median time to overwrite a page and sync it, which is the least that a commit costs.
pub(crate) fn synced_write() -> Outcome<Duration> {
    let (mut file, mut times) = (tempfile::tempfile()?, Vec::new());
    for fill in 0..200 {
        let began = Instant::now();
        file.rewind()?;
        file.write_all(&[fill; 4096])?;
        file.sync_all()?;
        times.push(began.elapsed());
    }
    Ok(percentile(&mut times, 50))
}

pub(crate) fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    times.sort_unstable();
    times.get(times.len() * percent / 100).copied().unwrap_or_default()
}

/// A process's resident memory in megabytes.
pub(crate) fn resident(process: u32) -> Option<f64> {
    memory(process, "VmRSS:")
}

/// The most that it has ever been.
pub(crate) fn peak_resident(process: u32) -> Option<f64> {
    memory(process, "VmHWM:")
}

fn memory(process: u32, label: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(label))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// The seconds of processor time that a process has had.
pub(crate) fn processor_time(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let user_and_system = status.rsplit(')').next()?.split_whitespace().skip(11).take(2);
    user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}
