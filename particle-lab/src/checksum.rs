//! Checksums that do not depend on the order of the items.

/// The sum of a hash of each item's words.
pub(crate) fn of_words<const N: usize>(items: impl IntoIterator<Item = [u32; N]>) -> u64 {
    let hash = |words: [u32; N]| {
        words.into_iter().fold(1_u64, |hash, word| {
            let mixed = (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mixed ^ mixed >> 29
        })
    };
    items.into_iter().map(hash).fold(0, u64::wrapping_add)
}

pub(crate) fn of_floats<const N: usize>(items: impl IntoIterator<Item = [f32; N]>) -> u64 {
    of_words(items.into_iter().map(|floats| floats.map(f32::to_bits)))
}

/// The checksum of any structs or views that have the particle's fields.
macro_rules! of_particles {
    ($particles:expr) => {
        $crate::checksum::of_words($particles.map(|p| {
            [p.x.to_bits(), p.y.to_bits(), p.vel_x.to_bits(), p.vel_y.to_bits(), p.life.to_bits()]
        }))
    };
}
pub(crate) use of_particles;

#[cfg(test)]
mod tests {
    use super::of_words;

    #[test]
    fn only_the_order_of_the_items_is_ignored() {
        let sum = of_words([[1, 2], [3, 4]]);
        assert_eq!(sum, of_words([[3, 4], [1, 2]]));
        for other in [[[2, 1], [3, 4]], [[1, 4], [3, 2]], [[1, 2], [3, 5]]] {
            assert_ne!(sum, of_words(other));
        }
    }
}
