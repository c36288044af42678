//! Multiples of one point, laid out so that multiplying it takes an addition for each window and no doubling.

use crate::point::{Point, Prepared, prepare_all};
use curve25519_dalek::{EdwardsPoint, Scalar};
use std::hint::black_box;

/// The group order is just over 2^252, so the top digit of a reduced scalar never carries out of 253 bits.
const SCALAR_BITS: usize = 253;

/// Wider windows than these outgrow the processor's cache.
const WIDTHS: std::ops::RangeInclusive<usize> = 4..=11;

/// What a point of a table costs to make and prepare, counted in additions.
const BUILDING_COST: usize = 2;

/// The bits of a scalar that one addition covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width(usize);

impl Width {
    /// Additions for one multiplication.
    pub fn rows(self) -> usize {
        SCALAR_BITS.div_ceil(self.0)
    }

    /// Digits are signed, so a row holds half of a window's values.
    fn columns(self) -> usize {
        1 << (self.0 - 1)
    }

    pub fn points(self) -> usize {
        self.rows() * self.columns()
    }

    /// The width within `room` points that is cheapest to build and use `uses` times, if it beats `cost_now` a use.
    pub fn worth_building(uses: usize, cost_now: usize, room: usize) -> Option<Self> {
        let cost = |width: &Self| BUILDING_COST * width.points() + uses * width.rows();
        let best = WIDTHS.map(Self).filter(|width| width.points() <= room).min_by_key(cost)?;
        (cost(&best) < uses * cost_now).then_some(best)
    }
}

pub struct Table {
    pub width: Width,
    /// Row `r`, column `c` is `(c + 1) * 2^(r * width)` times the point.
    points: Vec<Prepared>,
}

impl Table {
    pub fn new(point: &EdwardsPoint, width: Width) -> Self {
        let mut points = Vec::with_capacity(width.points());
        let mut unit = Point::from(point);
        for _ in 0..width.rows() {
            let mut multiple = unit;
            points.push(multiple);
            for _ in 1..width.columns() {
                multiple = multiple.plus(&unit);
                points.push(multiple);
            }
            unit = multiple.plus(&multiple);
        }
        Self { width, points: prepare_all(&points) }
    }

    /// Adds `scalar` times the point to `sum`. It runs in variable time, as all that it sees is public.
    pub fn add_multiple(&self, scalar: &Scalar, sum: &mut Point) {
        let (Width(bits), half) = (self.width, self.width.columns());
        let mut padded = [0; 36];
        padded[..32].copy_from_slice(scalar.as_bytes());
        let mut carry = 0;
        let mut picked = Vec::with_capacity(self.width.rows());
        for (row, multiples) in self.points.chunks_exact(half).enumerate() {
            let (byte, shift) = (row * bits / 8, row * bits % 8);
            let word = u32::from_le_bytes([padded[byte], padded[byte + 1], padded[byte + 2], padded[byte + 3]]);
            let digit = ((word >> shift) as usize & (2 * half - 1)) + carry;
            carry = usize::from(digit > half);
            if digit > half && digit < 2 * half {
                picked.push((&multiples[2 * half - digit - 1], true));
            } else if digit > 0 && digit <= half {
                picked.push((&multiples[digit - 1], false));
            }
        }
        // The processor then waits for all of their memory at once, and not for each in turn.
        black_box(picked.iter().fold(0, |all, (multiple, _)| all ^ multiple.touch()));
        for (multiple, negated) in picked {
            sum.add_prepared(multiple, negated);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::point::encode_all;
    use curve25519_dalek::constants::{ED25519_BASEPOINT_POINT, EIGHT_TORSION};

    #[test]
    fn every_width_multiplies_as_the_library_does() {
        let point = ED25519_BASEPOINT_POINT * Scalar::from(7u8) + EIGHT_TORSION[1];
        let top = (0..252).fold(Scalar::ONE, |power, _| power + power);
        let mut scalars = vec![Scalar::ZERO, Scalar::ONE, -Scalar::ONE, top, top - Scalar::ONE];
        scalars.extend((0..=255).map(|byte| Scalar::from_bytes_mod_order([byte; 32])));
        for width in WIDTHS.map(Width) {
            let table = Table::new(&point, width);
            for scalar in &scalars {
                let mut sum = Point::NEUTRAL;
                table.add_multiple(scalar, &mut sum);
                assert_eq!(encode_all(&[sum]), [(point * scalar).compress().0], "{width:?}, {scalar:?}");
            }
        }
    }

    #[test]
    fn a_table_is_built_only_when_it_pays_and_fits() {
        assert_eq!(Width::worth_building(2, 180, usize::MAX), None);
        assert_eq!(Width::worth_building(10, 180, usize::MAX), Some(Width(4)));
        assert_eq!(Width::worth_building(100_000, 180, usize::MAX), Some(Width(11)));
        assert_eq!(Width::worth_building(100_000, 180, 5000), Some(Width(8)));
        assert_eq!(Width::worth_building(100_000, 180, 100), None);
        assert_eq!(Width::worth_building(100_000, Width(11).rows(), usize::MAX), None);
    }
}
