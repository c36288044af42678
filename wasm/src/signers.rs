//! What is remembered of each key. A store has few signers, so most signatures are checked from a table.

use crate::table::{Table, Width};
use curve25519_dalek::{EdwardsPoint, edwards::CompressedEdwardsY};
use std::collections::btree_map::{BTreeMap, Entry};

/// The points in all keys' tables together: 13 MB.
const MOST_POINTS: usize = 100_000;

/// Past this many keys, those with no table are forgotten.
const MOST_SIGNERS: usize = 4096;

/// What multiplying with no table costs, counted in additions.
pub const PLAIN_COST: usize = 270;

pub type Key = [u8; 32];

pub struct Signer {
    /// The key's point, negated. Negating the challenge instead would be wrong for a key with a torsion part.
    pub negated: EdwardsPoint,
    pub table: Option<Table>,
    seen: usize,
}

impl Signer {
    /// Nothing for a key that is not canonical, not on the curve or of small order.
    fn new(key: Key) -> Option<Self> {
        let point = CompressedEdwardsY(key).decompress_rfc8032().filter(|point| !point.is_small_order())?;
        Some(Self { negated: -point, table: None, seen: 0 })
    }
}

#[derive(Default)]
pub struct Signers {
    known: BTreeMap<Key, Signer>,
    seen: usize,
    points: usize,
}

impl Signers {
    pub fn get(&self, key: &Key) -> Option<&Signer> {
        self.known.get(key)
    }

    /// Learns the keys of a batch, and builds each table that this batch and `upcoming` more signatures will repay.
    /// Returns how many of all those signatures should find a table.
    pub fn prepare(&mut self, keys: impl Iterator<Item = Key>, upcoming: usize) -> usize {
        if self.known.len() > MOST_SIGNERS {
            self.known.retain(|_, signer| signer.table.is_some());
        }
        let mut counts = BTreeMap::<Key, usize>::new();
        for key in keys {
            *counts.entry(key).or_default() += 1;
            self.seen += 1;
        }
        counts.into_iter().filter_map(|(key, count)| self.prepare_one(key, count, upcoming)).sum()
    }

    fn prepare_one(&mut self, key: Key, count: usize, upcoming: usize) -> Option<usize> {
        let signer = match self.known.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Signer::new(key)?),
        };
        signer.seen += count;

        // Files come in the order of their hashes, so those seen are a fair sample. Two sightings may be chance.
        let part_of = |whole: usize, seen: usize| (whole as u64 * seen as u64 / self.seen as u64) as usize;
        let uses = count + part_of(upcoming, signer.seen.saturating_sub(2));
        let width = signer.table.as_ref().map(|table| table.width);
        let others = self.points - width.map_or(0, Width::points);
        let room = part_of(MOST_POINTS, signer.seen).min(MOST_POINTS - others);
        if let Some(wider) = Width::worth_building(uses, width.map_or(PLAIN_COST, Width::rows), room) {
            signer.table = Some(Table::new(&signer.negated, wider));
            self.points = others + wider.points();
        }
        signer.table.as_ref().map(|_| uses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use curve25519_dalek::Scalar;

    fn key(number: usize) -> Key {
        EdwardsPoint::mul_base(&Scalar::from(number as u64 + 1)).compress().0
    }

    #[test]
    fn keys_seen_once_get_no_table_and_are_forgotten() {
        let mut signers = Signers::default();
        for batch in 0..20 {
            assert_eq!(signers.prepare((0..256).map(|at| key(batch * 256 + at)), 100_000), 0);
            assert!(signers.known.len() <= MOST_SIGNERS + 256);
        }
        assert_eq!(signers.points, 0);
    }

    #[test]
    fn tables_stay_within_their_bound() {
        let mut signers = Signers::default();
        for number in 0..40 {
            signers.prepare([key(number); 200].into_iter(), 250_000);
        }
        let held: usize = signers.known.values().flat_map(|signer| &signer.table).map(|t| t.width.points()).sum();
        assert_eq!(held, signers.points);
        assert!(held > MOST_POINTS / 2 && held <= MOST_POINTS);
    }
}
