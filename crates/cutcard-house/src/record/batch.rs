//! Checking many Ed25519 signatures of one key at once.
//!
//! A signature (R, s) of a text holds if sB = R + hA, where A is the key and h hashes R, A and
//! the text. The sum of many such equations, each times a random 128-bit weight, holds only if
//! they all do, but for a chance of 2⁻¹²⁸. With one key the terms in A fold into one, which
//! `ed25519_dalek::verify_batch` does not make use of, and which leaves a third of the work.

use curve25519_dalek::edwards::CompressedEdwardsY;
use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::{EdwardsPoint, Scalar};
use ed25519_dalek::VerifyingKey;
use sha2::{Digest, Sha512};

use crate::bytes::Signature;

/// Whether `key` made every signature; `None` if one is malformed or no weights can be drawn.
pub(super) fn all_hold(
    key: &VerifyingKey,
    signed: impl ExactSizeIterator<Item = (String, Signature)>,
) -> Option<bool> {
    let mut random = vec![[0; 16]; signed.len()];
    getrandom::fill(random.as_flattened_mut()).ok()?;
    let weights: Vec<Scalar> =
        random.into_iter().map(u128::from_le_bytes).map(Into::into).collect();
    let (mut sum_s, mut sum_h, mut points) = (Scalar::ZERO, Scalar::ZERO, Vec::new());
    for ((text, signature), weight) in signed.zip(&weights) {
        let signature = ed25519_dalek::Signature::from(signature.0);
        let r = signature.r_bytes();
        let h = Sha512::new().chain_update(r).chain_update(key.as_bytes()).chain_update(text);
        sum_h += weight * Scalar::from_hash(h);
        sum_s += weight * Scalar::from_canonical_bytes(*signature.s_bytes()).into_option()?;
        points.push(CompressedEdwardsY(*r).decompress()?);
    }
    let sum_r = EdwardsPoint::vartime_multiscalar_mul(&weights, &points);
    Some(
        sum_r
            == EdwardsPoint::vartime_double_scalar_mul_basepoint(
                &-sum_h,
                &key.to_edwards(),
                &sum_s,
            ),
    )
}

#[cfg(test)]
mod tests {
    use ed25519_dalek::{Signer, SigningKey};

    use super::*;
    use crate::bytes::Hex;

    fn signed(key: &SigningKey, count: usize) -> Vec<(String, Signature)> {
        let sign = |text: String| (text.clone(), Hex(key.sign(text.as_bytes()).to_bytes()));
        (0..count).map(|number| sign(number.to_string())).collect()
    }

    #[test]
    fn true_signatures_hold_together_for_their_key_alone() {
        let [key, other] = [1, 2].map(|byte| SigningKey::from_bytes(&[byte; 32]));
        for count in [1, 2, 200] {
            let check =
                |by: &SigningKey| all_hold(&by.verifying_key(), signed(&key, count).into_iter());
            assert_eq!((check(&key), check(&other)), (Some(true), Some(false)));
        }
    }

    #[test]
    fn a_change_to_any_byte_of_a_signature_spoils_the_batch() {
        let key = SigningKey::from_bytes(&[1; 32]);
        let sound = signed(&key, 3);
        for byte in 0..64 {
            let mut batch = sound.clone();
            batch[byte % 3].1.0[byte] ^= 1;
            assert_ne!(all_hold(&key.verifying_key(), batch.into_iter()), Some(true));
        }
    }

    #[test]
    fn two_faults_that_would_cancel_in_a_plain_sum_do_not() {
        let key = SigningKey::from_bytes(&[1; 32]);
        let mut batch = signed(&key, 2);
        let [first, second] = batch.as_mut_slice() else { unreachable!() };
        first.1.0[32..].swap_with_slice(&mut second.1.0[32..]);
        assert_eq!(all_hold(&key.verifying_key(), batch.into_iter()), Some(false));
    }
}
