//! Makes and checks passwords. Only their argon2 hashes are stored.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

/// No character looks like another. There are no vowels and no `d` or `w`, which Vietnamese keyboards would change.
const ALPHABET: &[u8] = b"bcfghjkmnpqrstvx23456789";

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("Linux always has random numbers");
    bytes
}

/// Ten characters, which is 45 bits.
pub fn generate() -> String {
    let character =
        || ALPHABET[(u64::from_ne_bytes(random_bytes()) % ALPHABET.len() as u64) as usize] as char;
    std::iter::repeat_with(character).take(10).collect()
}

pub fn hash(password: &str) -> String {
    Argon2::default()
        .hash_password(password.as_bytes())
        .expect("the default parameters are valid")
        .to_string()
}

pub fn is_right(password: &str, hash: &str) -> bool {
    PasswordHash::new(hash)
        .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
}
