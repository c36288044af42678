//! Admission's checks 3 to 9 for files that pass them. It refuses nothing: a file that it does not vouch for goes
//! to the core, so there is one source of refusals and their wording.

use crate::format::SIGNING_DOMAIN;
use crate::hints::has_hint;
use crate::reader::Reading;
use crate::shape::Field;
use crate::signature::{Signed, Verifier};
use sha2::{Digest, Sha256};
use wasm_bindgen::prelude::wasm_bindgen;

/// A file that has passed every check but the signature's.
struct Candidate {
    at: usize,
    key: [u8; 32],
    signature: [u8; 64],
    message: Vec<u8>,
    row: String,
}

#[wasm_bindgen]
pub struct Voucher {
    repository: String,
    verifier: Verifier,
    reading: Reading,
}

#[wasm_bindgen]
impl Voucher {
    #[wasm_bindgen(constructor)]
    pub fn new(repository: String) -> Self {
        Self { repository, verifier: Verifier::new(), reading: Reading::default() }
    }

    /// A line for each file, which `spans` marks in `bytes` by its start and end. It is empty unless checks 3 to 8
    /// pass. Then it has `+`, or `?` when the text has a hint, then the id, the key, and any line and parent.
    pub fn vouch(&mut self, bytes: &[u8], spans: &[u32], upcoming: usize) -> String {
        let files = spans.as_chunks().0.iter().map(|&[start, end]| &bytes[start as usize..end as usize]);
        let candidates: Vec<_> = files.enumerate().filter_map(|(at, file)| self.candidate(at, file)).collect();
        let batch: Vec<_> =
            candidates.iter().map(|it| Signed { key: it.key, signature: it.signature, message: &it.message }).collect();
        let mut rows = vec![""; spans.len() / 2];
        for (candidate, holds) in candidates.iter().zip(self.verifier.verify(&batch, upcoming)) {
            if holds {
                rows[candidate.at] = &candidate.row;
            }
        }
        rows.join("\n")
    }
}

impl Voucher {
    fn candidate(&mut self, at: usize, file: &[u8]) -> Option<Candidate> {
        self.reading.read(file)?;
        let field = |field| self.reading.field(field);
        let (key, canonical) = (from_hex(field(Field::Key)), self.reading.canonical_record());
        let sound = field(Field::Line).len() == field(Field::Parent).len()
            && is_h32(field(Field::Id), canonical)
            && is_h32(field(Field::HandoverId), field(Field::Body))
            && is_h32(field(Field::Node), &key)
            && field(Field::Repository) == self.repository.as_bytes();
        if !sound {
            return None;
        }
        let mark = if has_hint(&self.reading.strings) { b"?" } else { b"+" };
        let row = [mark, field(Field::Id), field(Field::Key), field(Field::Line), field(Field::Parent)].concat();
        let (signature, message) = (from_hex(field(Field::Signature)), [SIGNING_DOMAIN, canonical].concat());
        Some(Candidate { at, key, signature, message, row: String::from_utf8(row).ok()? })
    }
}

fn is_h32(hex: &[u8], data: &[u8]) -> bool {
    Sha256::digest(data).starts_with(&from_hex::<16>(hex))
}

/// The shape has made sure of `2 * N` lowercase hex digits.
fn from_hex<const N: usize>(hex: &[u8]) -> [u8; N] {
    let digit = |at: usize| (hex[at] & 15) + 9 * (hex[at] >> 6);
    std::array::from_fn(|at| digit(2 * at) << 4 | digit(2 * at + 1))
}
