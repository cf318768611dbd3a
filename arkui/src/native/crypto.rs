//! `__crypto`: hashes, HMAC and the AES block cipher.

use aes::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt};
use hmac::digest::Digest;
use hmac::digest::block_api::BlockSizeUser;
use hmac::{KeyInit, Mac, SimpleHmac};
use rquickjs::Ctx;

use super::{Bytes, Natives, Text};
use crate::caps;

/// Ten times what OWASP asks of PBKDF2. Rounds cost no work budget, so they need a bound of their own.
const MAX_ROUNDS: f64 = 6e6;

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
    natives.add("aes", |Bytes(key): Bytes, mut data: Bytes, encrypts: bool| {
        let done = match key.len() {
            16 => blocks::<aes::Aes128>(&key, &mut data.0, encrypts),
            24 => blocks::<aes::Aes192>(&key, &mut data.0, encrypts),
            _ => blocks::<aes::Aes256>(&key, &mut data.0, encrypts),
        };
        done.map(|()| data)
    })
}
