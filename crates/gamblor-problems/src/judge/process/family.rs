//! Finds the processes that a program has started, and theirs.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub(super) struct ProcessFamily {
    /// While this process adopts orphans: the children that it already had, which are none of the program's.
    earlier_children: Option<Vec<Pid>>,
}

impl ProcessFamily {
    pub(super) fn new(adopt_orphans: bool) -> Self {
        Self { earlier_children: (adopt_orphans && set_adopting(true)).then(|| children(&processes(), own_pid())) }
    }

    /// The bytes that the program and its descendants hold now.
    pub(super) fn memory(&self, program: u32) -> Option<u64> {
        let all = processes();
        let members = self.among(&all, Some(program));
        let resident = |pid: &Pid| Some(all.process(*pid)?.memory());
        // A forked child shares its parent's pages, and each would count them as resident.
        let held = |pid: &Pid| if members.len() > 1 && cfg!(target_os = "linux") { share(*pid) } else { resident(pid) };
        let shares: u64 = members.iter().filter_map(held).sum();
        Some(members.iter().filter_map(resident).max()?.max(shares)).filter(|&bytes| bytes > 0)
    }

    /// The program if it is given, the orphans that have been adopted, and all their descendants.
    #[cfg(unix)]
    pub(super) fn members(&self, program: Option<u32>) -> Vec<u32> {
        self.among(&processes(), program).into_iter().map(Pid::as_u32).collect()
    }

    #[cfg(unix)]
    pub(super) fn adopts(&self) -> bool {
        self.earlier_children.is_some()
    }

    fn among(&self, all: &System, program: Option<u32>) -> Vec<Pid> {
        let mut members: Vec<Pid> = match &self.earlier_children {
            Some(earlier_children) => {
                children(all, own_pid()).into_iter().filter(|pid| !earlier_children.contains(pid)).collect()
            }
            None => program.map(Pid::from_u32).into_iter().collect(),
        };
        let mut visited = 0;
        while let Some(&parent) = members.get(visited) {
            // Windows reuses the ids of dead parents, so the links can form a cycle.
            let new: Vec<Pid> = children(all, parent).into_iter().filter(|pid| !members.contains(pid)).collect();
            members.extend(new);
            visited += 1;
        }
        members
    }
}

impl Drop for ProcessFamily {
    fn drop(&mut self) {
        if self.earlier_children.is_some() {
            set_adopting(false);
        }
    }
}

/// The bytes that a Linux process holds, with each page divided among those that share it.
fn share(pid: Pid) -> Option<u64> {
    let summary = std::fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let kibibytes = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?.trim_end_matches("kB");
    Some(kibibytes.trim().parse::<u64>().ok()? << 10)
}

fn processes() -> System {
    let mut all = System::new();
    let facts = ProcessRefreshKind::nothing().with_memory().without_tasks();
    all.refresh_processes_specifics(ProcessesToUpdate::All, true, facts);
    all
}

fn children(all: &System, parent: Pid) -> Vec<Pid> {
    all.processes().values().filter(|process| process.parent() == Some(parent)).map(|process| process.pid()).collect()
}

fn own_pid() -> Pid {
    Pid::from_u32(std::process::id())
}

/// Makes orphaned descendants become children of this process, or stops doing so. Says whether the system can.
#[cfg(target_os = "linux")]
fn set_adopting(adopt: bool) -> bool {
    rustix::process::set_child_subreaper(adopt.then(rustix::process::getpid)).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn set_adopting(_: bool) -> bool {
    false
}
