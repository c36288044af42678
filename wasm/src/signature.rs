//! Strict, cofactorless Ed25519 (RFC 8032, 5.1.7). Each signature is checked exactly, by computing `[S]B - [k]A` and
//! comparing its encoding with R. A batch shares only the inversion that encoding needs.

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

        // The neutral point stands for a refusal: it is of small order, so no R is accepted for it.
        let expected: Vec<_> = batch.iter().map(|signed| self.expected_r(signed).unwrap_or_default()).collect();
        let encoded = EdwardsPoint::compress_batch_alloc(&expected);
        let holds = |(signed, r): (&Signed, CompressedEdwardsY)| {
            r.0 == signed.signature[..32] && self.small_order.iter().all(|small| small.0 != r.0)
        };
        batch.iter().zip(encoded).map(holds).collect()
    }

    fn expected_r(&self, Signed { key, signature, message }: &Signed) -> Option<EdwardsPoint> {
        let signer = self.signers.get(key)?;
        let (r, s) = signature.split_last_chunk()?;
        let s = Scalar::from_canonical_bytes(*s).into_option()?;
        let challenge = Sha512::new().chain_update(r).chain_update(key).chain_update(message).finalize();
        let k = Scalar::from_bytes_mod_order_wide(&challenge.into());
        let (Some(base), Some(table)) = (&self.base, &signer.table) else {
            return Some(EdwardsPoint::vartime_double_scalar_mul_basepoint(&k, &signer.negated, &s));
        };
        let mut sum = EdwardsPoint::default();
        base.add_multiple(&s, &mut sum);
        table.add_multiple(&k, &mut sum);
        Some(sum)
    }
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
