use crate::lesson::Call;
use crate::lesson::execution::Open;
use crate::lesson::recursion::Role;
use crate::{Peg, Position};

/// One call's job: which disks it moves, and what each peg is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roles {
    /// Its source, spare and target.
    pub pegs: [Peg; 3],
    /// How many of the smallest disks it moves. These are highlighted.
    pub disks: usize,
}

impl Roles {
    /// The names of a peg's roles. A wrong call may give it none, or several.
    pub fn of(&self, peg: Peg) -> Vec<&'static str> {
        let roles = Role::ALL.into_iter().filter(|&role| self.pegs[role as usize] == peg);
        roles.map(Role::name).collect()
    }

    pub(super) fn call(self) -> Call {
        let [source, spare, target] = self.pegs;
        Call { disks: self.disks, source, spare, target }
    }

    /// The largest of its disks that is not on the peg in this role, and where that is.
    pub(super) fn stray(self, position: &Position, role: Role) -> Option<(usize, Peg)> {
        let disks = (1..=self.disks.min(position.disks())).rev();
        let mut places = disks.filter_map(|disk| Some((disk, position.peg_of(disk)?)));
        places.find(|&(_, peg)| peg != self.pegs[role as usize])
    }
}

impl From<Call> for Roles {
    fn from(call: Call) -> Self {
        Self { pegs: [call.source, call.spare, call.target], disks: call.disks }
    }
}

impl From<&Open> for Roles {
    fn from(call: &Open) -> Self {
        Self { pegs: call.pegs, disks: call.disks.max(0) as usize }
    }
}
