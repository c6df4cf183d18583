//! Lets functions that are written for the `rand` crate draw from a row's generator.

use core::convert::Infallible;

use super::RowRng;

impl rand_core::TryRng for RowRng {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.u32())
    }

    #[inline(always)]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from(self.u32()) | u64::from(self.u32()) << 32)
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for part in bytes.chunks_mut(4) {
            part.copy_from_slice(&self.u32().to_le_bytes()[..part.len()]);
        }
        Ok(())
    }
}
