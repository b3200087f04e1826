//! What a program and its descendants have used.

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu_us: u64,
    /// The time that a member was ready to run, but other work had the cores.
    pub queued_ms: u64,
    /// Of the largest member.
    pub memory_kb: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu_us: self.cpu_us.max(other.cpu_us),
            queued_ms: self.queued_ms.max(other.queued_ms),
            memory_kb: self.memory_kb.max(other.memory_kb),
        }
    }

    /// With one more member's.
    #[cfg(unix)]
    pub fn and(self, member: Self) -> Self {
        Self { cpu_us: self.cpu_us + member.cpu_us, ..self.max(member) }
    }
}
