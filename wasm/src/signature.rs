//! Strict, cofactorless Ed25519 (RFC 8032, 5.1.7). Each signature is checked exactly, by computing `[S]B - [k]A` and
//! comparing its encoding with R. A batch shares only the inversion that encoding needs.

use crate::point::{Point, encode_all};
use crate::signers::{Key, PLAIN_COST, Signers};
use crate::table::{Table, Width};
use curve25519_dalek::constants::{ED25519_BASEPOINT_POINT, EIGHT_TORSION};
use curve25519_dalek::{EdwardsPoint, Scalar, edwards::CompressedEdwardsY};
use sha2::{Digest, Sha512};

pub struct Signed<'a> {
    pub key: Key,
    pub signature: [u8; 64],
    pub message: &'a [u8],
}

pub struct Verifier {
    signers: Signers,
    base: Option<Table>,
    /// R is never decoded. It can equal only a canonical encoding, which leaves these to refuse.
    small_order: [CompressedEdwardsY; 8],
}

impl Verifier {
    pub fn new() -> Self {
        Self { signers: Signers::default(), base: None, small_order: EdwardsPoint::compress_batch(&EIGHT_TORSION) }
    }

    /// `upcoming` is about how many more signatures will follow. It changes the speed and never a verdict.
    pub fn verify(&mut self, batch: &[Signed], upcoming: usize) -> Vec<bool> {
        let uses = self.signers.prepare(batch.iter().map(|signed| signed.key), upcoming);
        let cost_now = self.base.as_ref().map_or(PLAIN_COST, |table| table.width.rows());
        if let Some(width) = Width::worth_building(uses, cost_now, usize::MAX) {
            self.base = Some(Table::new(&ED25519_BASEPOINT_POINT, width));
        }

        // Each pair holds places in the batch, and the R that is expected at each.
        let (mut summed, mut plain) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
        for (at, signed) in batch.iter().enumerate() {
            let Some((signer, (s, k))) = self.signers.get(&signed.key).zip(scalars_of(signed)) else { continue };
            if let (Some(base), Some(table)) = (&self.base, &signer.table) {
                let mut sum = Point::NEUTRAL;
                base.add_multiple(&s, &mut sum);
                table.add_multiple(&k, &mut sum);
                summed.extend([(at, sum)]);
            } else {
                plain.extend([(at, without_tables(&k, &signer.negated, &s))]);
            }
        }

        let mut verdicts = vec![false; batch.len()];
        let mut judge = |at: usize, r: [u8; 32]| {
            verdicts[at] = r == batch[at].signature[..32] && self.small_order.iter().all(|small| small.0 != r);
        };
        summed.0.into_iter().zip(encode_all(&summed.1)).for_each(|(at, r)| judge(at, r));
        if !plain.0.is_empty() {
            plain.0.into_iter().zip(EdwardsPoint::compress_batch_alloc(&plain.1)).for_each(|(at, r)| judge(at, r.0));
        }
        verdicts
    }
}

/// Kept apart from `verify`, which the engine would otherwise take 50 ms to optimise.
#[inline(never)]
fn without_tables(k: &Scalar, negated: &EdwardsPoint, s: &Scalar) -> EdwardsPoint {
    EdwardsPoint::vartime_double_scalar_mul_basepoint(k, negated, s)
}

/// S and the challenge k. Nothing when S is not below the group's order.
fn scalars_of(Signed { key, signature, message }: &Signed) -> Option<(Scalar, Scalar)> {
    let (r, s) = signature.split_last_chunk()?;
    let s = Scalar::from_canonical_bytes(*s).into_option()?;
    let challenge = Sha512::new().chain_update(r).chain_update(key).chain_update(message).finalize();
    Some((s, Scalar::from_bytes_mod_order_wide(&challenge.into())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ed25519_dalek::{Signature, VerifyingKey};

    /// A signature that satisfies the cofactored equation, with torsion added to the key and to R.
    fn forge(secret: u64, nonce: u64, torsion: [usize; 2], message: &[u8]) -> Signed<'_> {
        let (a, n) = (Scalar::from(secret), Scalar::from(nonce));
        let key = (EdwardsPoint::mul_base(&a) + EIGHT_TORSION[torsion[0]]).compress().0;
        let r = (EdwardsPoint::mul_base(&n) + EIGHT_TORSION[torsion[1]]).compress().0;
        let k = Scalar::from_bytes_mod_order_wide(&Sha512::digest([&r, &key, message].concat()).into());
        Signed { key, signature: [r, (n + k * a).to_bytes()].concat().try_into().unwrap(), message }
    }

    fn strictly(Signed { key, signature, message }: &Signed) -> bool {
        VerifyingKey::from_bytes(key).is_ok_and(|key| key.verify_strict(message, &Signature::from(*signature)).is_ok())
    }

    #[test]
    fn agrees_with_the_strict_verifier_with_and_without_tables() {
        let mut batch = Vec::new();
        // A secret or a nonce of zero gives a point of small order.
        for (secret, nonce) in [(0, 5), (3, 0), (3, 5), (3, 6), (4, 7)] {
            batch.extend((0..64).map(|at| forge(secret, nonce, [at / 8, at % 8], b"torsion")));
        }
        for bit in 0..512 {
            let mut signed = forge(3, 9, [0, 0], b"flipped");
            signed.signature[bit / 8] ^= 1 << (bit % 8);
            batch.push(signed);
        }
        let expected: Vec<bool> = batch.iter().map(strictly).collect();
        assert!((10..100).contains(&expected.iter().filter(|&&holds| holds).count()));

        for (size, upcoming) in [(1, 0), (7, 0), (256, 0), (256, 100_000)] {
            let mut verifier = Verifier::new();
            let verdicts: Vec<bool> = batch.chunks(size).flat_map(|part| verifier.verify(part, upcoming)).collect();
            assert_eq!(verdicts, expected, "batches of {size}");
            assert_eq!(verifier.base.is_some(), size > 1);
        }
    }

    #[test]
    fn an_empty_batch_has_no_verdicts() {
        assert!(Verifier::new().verify(&[], 0).is_empty());
    }
}
