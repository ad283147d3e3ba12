use std::ops::Range;

/// Many short lists, stored end to end.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T> Lists<T> {
    pub(crate) fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    /// Puts each item into the list of its number. Within a list they keep their order.
    pub(crate) fn group(lists: usize, numbered: &[(u32, T)]) -> Self
    where
        T: Copy + Default,
    {
        let mut starts = vec![0; lists + 1];
        numbered.iter().for_each(|&(list, _)| starts[list as usize] += 1);
        (1..=lists).for_each(|list| starts[list] += starts[list - 1]);
        let mut items = vec![T::default(); numbered.len()];
        for &(list, item) in numbered.iter().rev() {
            starts[list as usize] -= 1;
            items[starts[list as usize] as usize] = item;
        }
        Self { starts, items }
    }

    /// Makes a list of the items that were added since the last.
    #[inline]
    pub(crate) fn close(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    pub(crate) fn range(&self, list: u32) -> Range<u32> {
        self.starts[list as usize]..self.starts[list as usize + 1]
    }

    /// Where each of these lists starts, and where the last one ends.
    pub(crate) fn starts(&self, lists: Range<u32>) -> &[u32] {
        &self.starts[lists.start as usize..=lists.end as usize]
    }

    #[inline]
    pub(crate) fn get(&self, list: u32) -> &[T] {
        let Range { start, end } = self.range(list);
        &self.items[start as usize..end as usize]
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, list: u32) -> &mut [T] {
        let Range { start, end } = self.range(list);
        &mut self.items[start as usize..end as usize]
    }
}

/// As `partition_point`, which is slow on the two or three items that most columns have.
#[inline]
pub(crate) fn count_while<T>(items: &[T], holds: impl Fn(&T) -> bool) -> usize {
    match items {
        [] => 0,
        [.., last] if holds(last) => items.len(),
        [_] => 0,
        _ => items.partition_point(holds),
    }
}
