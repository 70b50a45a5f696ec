//! The supervisors that wait for their next run.

use std::ffi::OsString;
use std::sync::{LazyLock, Mutex};

use olymp_sandbox::unix::Supervisor;
use olymp_sandbox::{Allowance, Processes};

/// Each of these keeps a program in memory. A worker of a search needs one for the reference and one for each build
/// of the solution.
static MOST_FORKING: LazyLock<usize> =
    LazyLock::new(|| 8 * std::thread::available_parallelism().map_or(1, Into::into));

/// What a supervisor serves. It keeps to that, as it may have taken on a filter or started a program for it.
#[derive(PartialEq)]
pub(crate) enum Role {
    Unconfined,
    Confined(Processes),
    Forking {
        command: Vec<OsString>,
        variables: Vec<(OsString, OsString)>,
        allowance: Allowance,
        processes: Processes,
    },
}

/// The one that has waited longest is first.
#[derive(Default)]
pub(crate) struct Idle(Mutex<Vec<(Role, Supervisor)>>);

impl Idle {
    pub fn take(&self, role: &Role) -> Option<Supervisor> {
        let mut idle = self.0.lock().ok()?;
        let place = idle.iter().rposition(|(own, _)| own == role)?;
        Some(idle.remove(place).1)
    }

    pub fn put_back(&self, role: Role, supervisor: Supervisor) {
        let Ok(mut idle) = self.0.lock() else { return };
        idle.push((role, supervisor));
        let is_forking = |(role, _): &(Role, Supervisor)| matches!(role, Role::Forking { .. });
        if idle.iter().filter(|waiting| is_forking(waiting)).count() > *MOST_FORKING
            && let Some(oldest) = idle.iter().position(is_forking)
        {
            idle.remove(oldest);
        }
    }
}
