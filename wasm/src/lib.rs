//! Strict Ed25519, and record admission in bulk. The TypeScript core is the reference: this crate gives the same
//! verdict on every signature, and vouches only for files that the core would admit.

#![forbid(unsafe_code)]

mod admission;
mod field;
#[rustfmt::skip]
#[path = "format.generated.rs"]
mod format;
mod hints;
mod point;
mod reader;
mod shape;
mod signature;
mod signers;
mod signing;
mod table;

use signature::{Signed, Verifier};
use wasm_bindgen::prelude::wasm_bindgen;

/// Signatures that share one field inversion.
const BATCH: usize = 256;

/// A byte for each signature, 1 when it holds. `packed` has each key, signature and message in turn, and `lengths`
/// the length of each message.
#[wasm_bindgen(js_name = verifyBatch)]
pub fn verify_batch(mut packed: &[u8], lengths: &[u32]) -> Vec<u8> {
    let mut verifier = Verifier::new();
    let mut verdicts = Vec::with_capacity(lengths.len());
    for lengths_now in lengths.chunks(BATCH) {
        let batch: Vec<Signed> = lengths_now.iter().map(|&length| unpack(&mut packed, length as usize)).collect();
        let upcoming = lengths.len() - verdicts.len() - batch.len();
        verdicts.extend(verifier.verify(&batch, upcoming).into_iter().map(u8::from));
    }
    verdicts
}

fn unpack<'a>(packed: &mut &'a [u8], length: usize) -> Signed<'a> {
    let (key, rest) = packed.split_first_chunk().expect("a key");
    let (signature, rest) = rest.split_first_chunk().expect("a signature");
    let (message, rest) = rest.split_at(length);
    *packed = rest;
    Signed { key: *key, signature: *signature, message }
}
