//! A cache that keeps the values that recent frames used, and evicts the rest.

use std::hash::Hash;

use foldhash::HashMap;

/// A map that remembers in which frame each value was last used.
pub(super) struct FrameCache<K, V> {
    /// Each value with the frame that last used it.
    entries: HashMap<K, (V, u64)>,
    /// The number of the frame that is being drawn.
    frame: u64,
}

impl<K, V> Default for FrameCache<K, V> {
    fn default() -> Self {
        Self {
            entries: HashMap::default(),
            frame: 0,
        }
    }
}

impl<K: Hash + Eq, V> FrameCache<K, V> {
    /// Returns the value for `key`, made by `make` if it is absent, and marks it as used.
    pub fn get_or_make(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        let (value, used) = self.entries.entry(key).or_insert_with(|| (make(), 0));
        *used = self.frame;
        value
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.entries.values_mut().map(|(value, _)| value)
    }

    /// Ends a frame. Of the values that it did not use, at most the `spare` most recent are kept.
    pub fn sweep(&mut self, spare: usize) {
        let mut unused: Vec<u64> = self
            .entries
            .values()
            .map(|&(_, used)| used)
            .filter(|&used| used < self.frame)
            .collect();
        if unused.len() > spare {
            unused.sort_unstable_by(|a, b| b.cmp(a));
            self.entries
                .retain(|_, &mut (_, used)| used > unused[spare]);
        }
        self.frame += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_keeps_what_the_frame_used_and_the_most_recent_spares() {
        let mut cache = FrameCache::default();
        for key in 1..=4 {
            cache.get_or_make(key, || key);
            cache.sweep(usize::MAX);
        }
        assert_eq!(*cache.get_or_make(1, || 0), 1);
        cache.sweep(2);
        let mut kept: Vec<i32> = cache.values_mut().map(|value| *value).collect();
        kept.sort_unstable();
        assert_eq!(kept, [1, 3, 4]);
    }
}
