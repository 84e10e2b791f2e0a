//! Exact counts on one rolling row, added in place by GMP's assembly.

use num_bigint::BigUint;

#[allow(unsafe_code)]
#[link(name = "gmp")]
unsafe extern "C" {
    fn __gmpn_add_n(sum: *mut u64, a: *const u64, b: *const u64, limbs: std::ffi::c_long) -> u64;
}

#[derive(Clone, Default)]
struct Limbs(Vec<u64>);

impl Limbs {
    #[allow(unsafe_code)]
    fn add(&mut self, other: &Self) {
        let shared = self.0.len().min(other.0.len());
        let mut carry = shared > 0 && {
            let own = self.0.as_mut_ptr();
            // SAFETY: both have `shared` limbs, at least one, and GMP lets the sum replace an operand.
            unsafe { __gmpn_add_n(own, own, other.0.as_ptr(), shared as _) == 1 }
        };
        self.0.extend_from_slice(&other.0[shared..]);
        for limb in &mut self.0[shared..] {
            if !carry {
                return;
            }
            (*limb, carry) = limb.overflowing_add(1);
        }
        self.0.extend(carry.then_some(1));
    }

    fn number(&self) -> BigUint {
        BigUint::from_bytes_le(
            &self.0.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>(),
        )
    }
}

pub fn walls(text: &[u8], cols: usize) -> BigUint {
    let (mut row, nothing) = (vec![Limbs::default(); cols], Limbs::default());
    row[0].0.push(1);
    for line in text.chunks_exact(cols + 1) {
        row.iter_mut().zip(line).fold(&nothing, |left, (paths, &byte)| {
            if byte == b'1' {
                paths.add(left)
            } else {
                paths.0.clear()
            }
            paths
        });
    }
    row[cols - 1].number()
}

pub fn pipe(text: &[u8], cols: usize) -> BigUint {
    let (mut may_go_down, mut all) = (vec![Limbs::default(); cols], vec![Limbs::default(); cols]);
    let (mut may_go_right, mut corner, mut spare) =
        (Limbs(vec![1]), Limbs::default(), Limbs::default());
    let is_open = |row: usize, col: usize| text[2 * (row * cols + col)] == b'0';
    for row in 0..text.len() / (2 * cols) {
        for col in 1..cols {
            if !is_open(row, col) {
                may_go_right.0.clear();
                may_go_down[col].0.clear();
            }
            let slants =
                row > 0 && is_open(row, col) && is_open(row - 1, col) && is_open(row, col - 1);
            if slants {
                may_go_right.add(&corner);
            }
            spare.0.clone_from(&may_go_right.0);
            spare.add(&may_go_down[col]);
            if slants {
                may_go_down[col].add(&corner);
            }
            // Three buffers go round, so that nothing is allocated.
            std::mem::swap(&mut all[col], &mut spare);
            std::mem::swap(&mut corner, &mut spare);
        }
        may_go_right.0.clear();
        corner.0.clear();
    }
    all[cols - 1].number()
}
