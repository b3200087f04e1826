//! A list that is pushed to without a branch on the data, which noise would mispredict.

#[derive(Default)]
pub struct List<T> {
    slots: Vec<T>,
    count: usize,
}

impl<T: Copy + Default> List<T> {
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, value: T) {
        if self.count >= self.slots.len() {
            self.slots = longer(std::mem::take(&mut self.slots));
        }
        self.slots[self.count] = value;
        self.count += usize::from(is_wanted);
    }

    /// Empties the list, and gives what it held.
    #[inline(always)]
    pub fn take(&mut self) -> &[T] {
        &self.slots[..std::mem::take(&mut self.count)]
    }
}

/// By value, so that the list's fields can stay in registers.
#[cold]
fn longer<T: Copy + Default>(mut slots: Vec<T>) -> Vec<T> {
    slots.resize(slots.len() + 64, T::default());
    slots
}
