//! `__crypto`: hashes, HMAC, block ciphers, and the arithmetic of public keys.

use aes::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt};
use hmac::digest::Digest;
use hmac::digest::block_api::BlockSizeUser;
use hmac::{KeyInit, Mac, SimpleHmac};
use num_bigint::BigUint;
use rquickjs::Ctx;

use super::{Bytes, Natives, Text};
use crate::caps;

/// Ten times what OWASP asks of PBKDF2. Rounds cost no work budget, so they need a bound of their own.
const MAX_ROUNDS: f64 = 6e6;
/// The longest key that the platform makes has 8192.
const MAX_KEY_BITS: u64 = 16_384;

/// Calls a generic function with the hash that `name` names.
macro_rules! with_hash {
    ($name:expr, $function:ident($($argument:expr),*)) => {
        match $name {
            "MD5" => $function::<md5::Md5>($($argument),*),
            "SHA1" => $function::<sha1::Sha1>($($argument),*),
            "SHA224" => $function::<sha2::Sha224>($($argument),*),
            "SHA256" => $function::<sha2::Sha256>($($argument),*),
            "SHA384" => $function::<sha2::Sha384>($($argument),*),
            "SHA512" => $function::<sha2::Sha512>($($argument),*),
            "SHA3-256" => $function::<sha3::Sha3_256>($($argument),*),
            "SHA3-384" => $function::<sha3::Sha3_384>($($argument),*),
            "SHA3-512" => $function::<sha3::Sha3_512>($($argument),*),
            "SM3" => $function::<sm3::Sm3>($($argument),*),
            _ => None,
        }
    };
}

fn digest<D: Digest>(bytes: &[u8]) -> Option<Bytes> {
    Some(Bytes(D::digest(bytes).to_vec()))
}

/// The XOR of `rounds` HMACs, each of the one before.
fn keyed<D: Digest + BlockSizeUser + Clone>(key: &[u8], message: &[u8], rounds: u32) -> Option<Bytes> {
    let fresh = SimpleHmac::<D>::new_from_slice(key).ok()?;
    let mut latest = fresh.clone().chain_update(message).finalize().into_bytes();
    let mut sum = latest.to_vec();
    for _ in 1..rounds {
        latest = fresh.clone().chain_update(&latest).finalize().into_bytes();
        sum.iter_mut().zip(&latest).for_each(|(total, byte)| *total ^= byte);
    }
    Some(Bytes(sum))
}

fn blocks<C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt>(
    key: &[u8],
    data: &mut [u8],
    encrypts: bool,
) -> Option<()> {
    let cipher = C::new_from_slice(key).ok()?;
    let (blocks, []) = Array::slice_as_chunks_mut(data) else { return None };
    if encrypts {
        cipher.encrypt_blocks(blocks);
    } else {
        cipher.decrypt_blocks(blocks);
    }
    Some(())
}

pub(super) fn install(ctx: &Ctx<'_>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__crypto")?;
    natives.add("digest", |name: Text, bytes: Bytes| with_hash!(name.0.as_str(), digest(&bytes.0)))?;
    natives.add("hmac", |name: Text, key: Bytes, message: Bytes, rounds: f64| {
        let is_too_long = caps::exceeded(rounds > MAX_ROUNDS, MAX_ROUNDS, "rounds of a key derivation");
        with_hash!(name.0.as_str(), keyed(&key.0, &message.0, (!is_too_long).then_some(rounds as u32)?))
    })?;
    natives.add("power", |base: Bytes, exponent: Bytes, modulus: Bytes| {
        let [base, exponent, modulus] = [base, exponent, modulus].map(|bytes| BigUint::from_bytes_be(&bytes.0));
        let is_too_long =
            caps::exceeded(exponent.bits().max(modulus.bits()) > MAX_KEY_BITS, MAX_KEY_BITS, "bits in a key");
        (!is_too_long && modulus != BigUint::ZERO).then(|| Bytes(base.modpow(&exponent, &modulus).to_bytes_be()))
    })?;
    natives.add("blocks", |name: Text, Bytes(key): Bytes, mut data: Bytes, encrypts: bool| {
        let done = match (name.0.as_str(), key.len()) {
            ("AES", 16) => blocks::<aes::Aes128>(&key, &mut data.0, encrypts),
            ("AES", 24) => blocks::<aes::Aes192>(&key, &mut data.0, encrypts),
            ("AES", _) => blocks::<aes::Aes256>(&key, &mut data.0, encrypts),
            ("SM4", _) => blocks::<sm4::Sm4>(&key, &mut data.0, encrypts),
            ("3DES", _) => blocks::<des::TdesEde3>(&key, &mut data.0, encrypts),
            ("DES", _) => blocks::<des::Des>(&key, &mut data.0, encrypts),
            _ => None,
        };
        done.map(|()| data)
    })
}
