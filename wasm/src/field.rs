//! Numbers modulo 2^255 - 19, by fiat-crypto's machine-proved arithmetic. A sum is left uncarried, and its type lets
//! it go only into a product, so the bounds that the proofs assume always hold.

use fiat_crypto::curve25519_32 as fiat;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
pub struct Element(fiat::fiat_25519_tight_field_element);

#[derive(Clone, Copy)]
pub struct Uncarried(fiat::fiat_25519_loose_field_element);

impl Element {
    pub const ZERO: Self = Self::from_halves(0, 0);
    pub const ONE: Self = Self::from_halves(0, 1);

    pub const fn from_halves(high: u128, low: u128) -> Self {
        let mut bytes = [0; 32];
        let (first, second) = bytes.split_at_mut(16);
        first.copy_from_slice(&low.to_le_bytes());
        second.copy_from_slice(&high.to_le_bytes());
        Self::from_bytes(bytes)
    }

    /// The top bit is ignored.
    pub const fn from_bytes(mut bytes: [u8; 32]) -> Self {
        bytes[31] &= 0x7f;
        let mut out = fiat::fiat_25519_tight_field_element([0; 10]);
        fiat::fiat_25519_from_bytes(&mut out, &bytes);
        Self(out)
    }

    /// Fully reduced.
    pub fn to_bytes(self) -> [u8; 32] {
        let mut bytes = [0; 32];
        fiat::fiat_25519_to_bytes(&mut bytes, &self.0);
        bytes
    }

    /// By raising it to the power p - 2, which in binary is 250 ones and then 01011.
    fn inverse(self) -> Self {
        let step = |power: Self, is_set: bool| if is_set { power * power * self } else { power * power };
        [false, true, false, true, true].into_iter().fold(self.power_of_ones(250), step)
    }

    /// To the power 2^count - 1.
    fn power_of_ones(self, count: usize) -> Self {
        if count == 1 {
            return self;
        }
        let low = self.power_of_ones(count / 2);
        let even = (0..count / 2).fold(low, |power, _| power * power) * low;
        if count % 2 == 1 { even * even * self } else { even }
    }
}

/// Inverts each with one inversion in all, by Montgomery's trick. None may be zero.
pub fn invert_all(values: &mut [Uncarried]) {
    let mut products = Vec::with_capacity(values.len());
    let mut product = Element::ONE;
    for &value in values.iter() {
        products.push(product);
        product = product * value;
    }
    let mut inverse = product.inverse();
    for (value, before) in values.iter_mut().zip(products).rev() {
        (*value, inverse) = ((inverse * before).into(), inverse * *value);
    }
}

impl From<Element> for Uncarried {
    fn from(element: Element) -> Self {
        Self(fiat::fiat_25519_loose_field_element(element.0.0))
    }
}

impl Add for Element {
    type Output = Uncarried;
    fn add(self, other: Self) -> Uncarried {
        let mut out = Uncarried::from(Self::ZERO);
        fiat::fiat_25519_add(&mut out.0, &self.0, &other.0);
        out
    }
}

impl Sub for Element {
    type Output = Uncarried;
    fn sub(self, other: Self) -> Uncarried {
        let mut out = Uncarried::from(Self::ZERO);
        fiat::fiat_25519_sub(&mut out.0, &self.0, &other.0);
        out
    }
}

impl Uncarried {
    pub fn lowest_limb(&self) -> u32 {
        self.0.0[0]
    }

    /// One copy of this stays in the processor's cache, where one for each use would not.
    #[inline(never)]
    pub fn times(&self, other: &Self) -> Element {
        let mut out = Element::ZERO;
        fiat::fiat_25519_carry_mul(&mut out.0, &self.0, &other.0);
        out
    }
}

impl<Other: Into<Uncarried>> Mul<Other> for Uncarried {
    type Output = Element;
    fn mul(self, other: Other) -> Element {
        self.times(&other.into())
    }
}

impl<Other: Into<Uncarried>> Mul<Other> for Element {
    type Output = Element;
    fn mul(self, other: Other) -> Element {
        Uncarried::from(self) * other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_times_its_inverse_is_one() {
        let values: Vec<_> = (1..=255).map(|byte| Element::from_bytes([byte; 32]) + Element::ONE).collect();
        for count in [0, 1, values.len()] {
            let mut inverses = values[..count].to_vec();
            invert_all(&mut inverses);
            for (&value, inverse) in values.iter().zip(inverses) {
                assert_eq!((value * inverse).to_bytes(), Element::ONE.to_bytes());
            }
        }
    }
}
