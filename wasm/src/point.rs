//! The sums that tables are made of and used for. dalek does not show a point's coordinates, and its addition takes nine
//! products where a prepared point needs seven. The formulas are those of RFC 8032, 5.1.4, which hold for any two
//! points of the curve. The tests compare them with dalek's.

use crate::field::{Element, Uncarried, invert_all};
use curve25519_dalek::{EdwardsPoint, edwards::CompressedEdwardsY};

/// Twice the curve's constant d.
const TWO_D: Element = Element::from_halves(0x2406d9dc56dffce7198e80f2eef3d130, 0x00e0149a8283b156ebd69b9426b2f159);

/// The even square root of -1.
const I: Element = Element::from_halves(0x2b8324804fc1df0b2b4d00993dfbd7a7, 0x2f431806ad2fe478c4ee1b274a0ea0b0);

/// The point (x / z, y / z), with t = x * y / z.
#[derive(Clone, Copy)]
pub struct Point {
    x: Element,
    y: Element,
    z: Element,
    t: Element,
}

/// The point (x, y) as (y + x) / 2, (y - x) / 2 and d * x * y. The halves spare each addition the doubling of z.
#[repr(C, align(128))]
pub struct Prepared {
    sum: Uncarried,
    difference: Uncarried,
    product: Uncarried,
}

impl Prepared {
    /// Reads from both of its cache lines. WebAssembly has no other way to ask for memory early.
    pub fn touch(&self) -> u32 {
        self.sum.lowest_limb() ^ self.product.lowest_limb()
    }
}

impl From<&EdwardsPoint> for Point {
    /// An encoding shows y. Adding (I, 0), whose encoding is all zeros, moves I * x to the place of y.
    fn from(point: &EdwardsPoint) -> Self {
        let quarter_turn = CompressedEdwardsY([0; 32]).decompress().expect("a point of order four");
        let [y, turned] = [*point, point + quarter_turn].map(|point| Element::from_bytes(point.compress().0));
        let x = (Element::ZERO - I) * turned;
        Self { x, y, z: Element::ONE, t: x * y }
    }
}

impl Point {
    pub const NEUTRAL: Self = Self { x: Element::ZERO, y: Element::ONE, z: Element::ONE, t: Element::ZERO };

    /// The second half of an addition, with the RFC's names.
    fn completed(e: &Uncarried, f: &Uncarried, g: &Uncarried, h: &Uncarried) -> Self {
        Self { x: e.times(f), y: g.times(h), z: f.times(g), t: e.times(h) }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let (a, b) = ((self.y - self.x) * (other.y - other.x), (self.y + self.x) * (other.y + other.x));
        let (c, d) = (self.t * TWO_D * other.t, (self.z + self.z) * other.z);
        Self::completed(&(b - a), &(d - c), &(d + c), &(b + a))
    }

    /// Negating a point swaps its sum with its difference, and changes the sign of its product.
    pub fn add_prepared(&mut self, other: &Prepared, negated: bool) {
        let (sum, difference) = if negated { (&other.difference, &other.sum) } else { (&other.sum, &other.difference) };
        let (a, b) = ((self.y - self.x).times(difference), (self.y + self.x).times(sum));
        let c = other.product.times(&self.t.into());
        let (less, more) = (self.z - c, self.z + c);
        let (f, g) = if negated { (&more, &less) } else { (&less, &more) };
        *self = Self::completed(&(b - a), f, g, &(b + a));
    }
}

pub fn prepare_all(points: &[Point]) -> Vec<Prepared> {
    let mut scales: Vec<_> = points.iter().map(|point| point.z + point.z).collect();
    invert_all(&mut scales);
    let prepare = |(point, scale): (&Point, Uncarried)| {
        let (half_x, half_y) = (point.x * scale, point.y * scale);
        Prepared { sum: half_y + half_x, difference: half_y - half_x, product: (point.t * scale * TWO_D).into() }
    };
    points.iter().zip(scales).map(prepare).collect()
}

/// Each as its y, with the lowest bit of its x on top.
pub fn encode_all(points: &[Point]) -> Vec<[u8; 32]> {
    let mut scales: Vec<_> = points.iter().map(|point| point.z.into()).collect();
    invert_all(&mut scales);
    let encode = |(point, scale): (&Point, Uncarried)| {
        let mut bytes = (point.y * scale).to_bytes();
        bytes[31] |= (point.x * scale).to_bytes()[0] << 7;
        bytes
    };
    points.iter().zip(scales).map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use curve25519_dalek::{Scalar, constants::EIGHT_TORSION};

    #[test]
    fn sums_and_differences_are_those_of_the_library_for_points_of_every_order() {
        let multiples = [Scalar::ZERO, Scalar::ONE, -Scalar::ONE, Scalar::from_bytes_mod_order([77; 32])];
        let theirs: Vec<_> =
            multiples.iter().flat_map(|it| EIGHT_TORSION.map(|small| EdwardsPoint::mul_base(it) + small)).collect();
        // Adding the neutral point leaves a z that is not one.
        let ours: Vec<_> = theirs.iter().map(|point| Point::from(point).plus(&Point::NEUTRAL)).collect();
        let prepared = prepare_all(&ours);
        for (one, start) in theirs.iter().zip(&ours) {
            for (at, other) in theirs.iter().enumerate() {
                let (mut sum, mut difference) = (*start, *start);
                sum.add_prepared(&prepared[at], false);
                difference.add_prepared(&prepared[at], true);
                let expected = [one + other, one + other, one - other].map(|point| point.compress().0);
                assert_eq!(encode_all(&[start.plus(&ours[at]), sum, difference]), expected);
            }
        }
    }
}
