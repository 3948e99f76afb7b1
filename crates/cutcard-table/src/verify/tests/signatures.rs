//! Signatures that only the key's holder can make, and on which careless checks disagree.

use curve25519_dalek::constants::EIGHT_TORSION;
use curve25519_dalek::{EdwardsPoint, Scalar};
use ed25519_dalek::SigningKey;
use serde_json::{Value, json};
use sha2::{Digest, Sha512};

use crate::record::{Chain, Entry, Signer, Tip};
use crate::verify::links::Links;
use crate::{Hash, Hex};

const SECRET: Hash = Hex([1; 32]);

/// Whether a record passes when `torsion` is added to the R of its signature.
fn passes(nonce: u64, torsion: EdwardsPoint) -> bool {
    let entry = json!({"format": 1, "seq": 1, "at": 0, "by": "pit", "events": [{}]});
    let entry: Entry<Value> = serde_json::from_value(entry).unwrap();
    let (signer, key) = (Signer::new(SECRET), SigningKey::from_bytes(&SECRET.0));
    let mut sealed = signer.seal(Chain::House, Tip::START, &entry).unwrap();

    let nonce = Scalar::from(nonce);
    let r = (EdwardsPoint::mul_base(&nonce) + torsion).compress().0;
    let text = format!("cutcard-head-1\nhouse\n1\n{}", sealed.head.hash);
    let hash = Sha512::digest([&r, key.verifying_key().as_bytes(), text.as_bytes()].concat());
    let s = nonce + Scalar::from_bytes_mod_order_wide(&hash.into()) * key.to_scalar();
    sealed.head.signature.0.copy_from_slice(&[r, s.to_bytes()].concat());

    let links = Links::<Value>::check(signer.public_key(), Chain::House, Tip::START, &[sealed]);
    links.broken.is_none()
}

#[test]
fn a_signature_that_is_out_by_a_point_of_small_order_fails_every_time() {
    let [none, some @ ..] = EIGHT_TORSION;
    for nonce in 1..=40 {
        assert!(passes(nonce, none));
        assert_eq!(some.map(|torsion| passes(nonce, torsion)), [false; 7]);
    }
}
