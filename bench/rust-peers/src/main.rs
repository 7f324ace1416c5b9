//! ML-KEM-768 from two crates, behind the line protocol of bench/README.md.
use aws_lc_rs::kem::{DecapsulationKey, ML_KEM_768};
use libcrux_ml_kem::mlkem768;
use std::time::Instant;

/// As many as the JavaScript contenders cycle through.
const KEYS: usize = 512;

fn libcrux(index: usize) {
    let mut seed = [1; 64];
    let mut coins = [2; 32];
    let id = (index % KEYS).to_le_bytes();
    seed[..id.len()].copy_from_slice(&id);
    coins[..id.len()].copy_from_slice(&id);
    let keys = mlkem768::generate_key_pair(seed);
    let (cipher_text, secret) = mlkem768::encapsulate(keys.public_key(), coins);
    assert!(mlkem768::decapsulate(keys.private_key(), &cipher_text) == secret);
}

/// Its API takes no seeds.
fn aws_lc(_index: usize) {
    let key = DecapsulationKey::generate(&ML_KEM_768).unwrap();
    let (cipher_text, secret) = key.encapsulation_key().unwrap().encapsulate().unwrap();
    assert!(key.decapsulate(cipher_text).unwrap().as_ref() == secret.as_ref());
}

fn main() {
    println!("libcrux/ML-KEM-768/exchange aws-lc-rs/ML-KEM-768/exchange-drawn");
    let cases = [libcrux, aws_lc];
    let mut next = 0;
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let (case, calls) = line.split_once(' ').unwrap();
        let exchange = cases[case.parse::<usize>().unwrap()];
        let end = next + calls.parse::<usize>().unwrap();
        let start = Instant::now();
        (next..end).for_each(exchange);
        println!("{}", start.elapsed().as_secs_f64() * 1e3);
        next = end;
    }
}
