//! This device's public key and signatures, by ed25519-dalek in constant time. A command signs once at most, and
//! @noble would first spend longer on its table than the rest of the command takes.

use ed25519_dalek::{Signer, SigningKey};
use wasm_bindgen::prelude::wasm_bindgen;

fn key_of(seed: &[u8]) -> SigningKey {
    SigningKey::from_bytes(seed.try_into().expect("a seed of 32 bytes"))
}

#[wasm_bindgen(js_name = publicKeyOf)]
pub fn public_key_of(seed: &[u8]) -> Vec<u8> {
    key_of(seed).verifying_key().to_bytes().to_vec()
}

#[wasm_bindgen]
pub fn sign(message: &[u8], seed: &[u8]) -> Vec<u8> {
    key_of(seed).sign(message).to_bytes().to_vec()
}
