//! An array over the nodes that takes memory only where it is written.
//!
//! That makes a search cost what it looks at, and states that are never reached cost nothing.

use gridways_base::{Budget, Lease, Result, reserve_huge};

const PAGE: usize = 256;

/// A value for each index below a bound; those never written hold a blank.
pub struct NodeMap<T> {
    /// For each page, its place in `pages`. Unwritten pages share the first, which stays blank.
    places: Vec<u32>,
    pages: Vec<[T; PAGE]>,
    lease: Lease,
}

impl<T: Clone> NodeMap<T> {
    pub fn new(len: usize, blank: T, budget: &Budget) -> Result<Self> {
        let count = len.div_ceil(PAGE);
        let lease = budget.lease(count as f64 * 4.0)?;
        let mut pages = Vec::with_capacity(count.min(7) + 1);
        pages.push(std::array::from_fn(|_| blank.clone()));
        Ok(Self { places: vec![0; count], pages, lease })
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &T {
        &self.pages[self.places[index / PAGE] as usize][index % PAGE]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let place = match self.places[index / PAGE] {
            0 => self.add_page(index / PAGE),
            place => place as usize,
        };
        &mut self.pages[place][index % PAGE]
    }

    #[cold]
    fn add_page(&mut self, page: usize) -> usize {
        let place = self.pages.len();
        self.places[page] = u32::try_from(place).expect("memory runs out before 2^32 pages");
        // A map that has come this far tends to go much further.
        let page_bytes = size_of::<[T; PAGE]>().max(1);
        if place == (1 << 20) / page_bytes {
            reserve_huge(&mut self.pages, (self.places.len() + 1).min((1 << 30) / page_bytes));
        }
        self.pages.extend_from_within(..1);
        self.lease.grow(size_of::<[T; PAGE]>());
        place
    }

    /// Writes what `convert` makes of `items`, from index `start` on. Blanks take no new page.
    #[inline(always)]
    pub fn write<U>(&mut self, mut start: usize, mut items: &[U], convert: impl Fn(&U) -> T)
    where
        T: PartialEq,
    {
        while !items.is_empty() {
            let (part, rest) = items.split_at(items.len().min(PAGE - start % PAGE));
            let is_blank = |item| convert(item) == self.pages[0][0];
            if self.places[start / PAGE] != 0 || !part.iter().all(is_blank) {
                self.get_mut(start);
                let page = &mut self.pages[self.places[start / PAGE] as usize][start % PAGE..];
                page.iter_mut().zip(part).for_each(|(place, item)| *place = convert(item));
            }
            (start, items) = (start + part.len(), rest);
        }
    }

    /// Books memory that the values own.
    pub fn charge(&mut self, bytes: usize) {
        if bytes > 0 {
            self.lease.grow(bytes);
        }
    }

    /// The first index from `start` on, or from there back, whose value passes a test that blanks fail.
    #[inline(always)]
    pub fn find(&self, start: usize, backward: bool, test: impl Fn(&T) -> bool) -> Option<usize> {
        let mut index = start;
        loop {
            let place = *self.places.get(index / PAGE)? as usize;
            let (first, page) = (index / PAGE * PAGE, &self.pages[place]);
            let found = match backward {
                _ if place == 0 => None,
                true => page[..=index % PAGE].iter().rposition(&test).map(|at| first + at),
                false => page[index % PAGE..].iter().position(&test).map(|at| index + at),
            };
            if found.is_some() {
                return found;
            }
            index = if backward { first.wrapping_sub(1) } else { first + PAGE };
        }
    }

    /// Every written value, and some blanks, by rising index.
    pub fn written(&self) -> impl Iterator<Item = (usize, &T)> {
        let pages = self.places.iter().enumerate().filter(|&(_, &place)| place != 0);
        pages.flat_map(|(page, &place)| (page * PAGE..).zip(&self.pages[place as usize]))
    }
}
