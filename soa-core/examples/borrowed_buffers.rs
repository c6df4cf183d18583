//! Rows over buffers that something else owns, and explicit SIMD on one column.
//!
//!     cargo run --release --example borrowed_buffers

use soa_core::LengthMismatch;
use soa_core::prelude::*;
use wide::f32x8;

#[derive(Soa)]
struct Frame {
    left: f32,
    right: f32,
}

impl Frame {
    /// Moves both channels towards their mean.
    fn narrow(&mut self) {
        let side = (self.left - self.right) / 4.0;
        (self.left, self.right) = (self.left - side, self.right + side);
    }
}

/// The compiler may not reorder a sum of floats, so it cannot vectorise one. We may.
fn energy(samples: &[f32]) -> f32 {
    let (eights, rest) = samples.as_chunks::<8>();
    let squares = eights.iter().map(|&eight| f32x8::from(eight) * f32x8::from(eight));
    let lanes = squares.fold(f32x8::ZERO, |sum, square| sum + square);
    lanes.reduce_add() + rest.iter().map(|sample| sample * sample).sum::<f32>()
}

fn main() -> Result<(), LengthMismatch> {
    // As an audio host would pass them: a buffer for each channel.
    let mut left = Vec::from_iter((0..1001_u16).map(|tick| (f32::from(tick) * 0.05).sin()));
    let mut right = vec![0.0; left.len()];
    println!("before: energy {:.1} left, {:.1} right", energy(&left), energy(&right));

    let mut frames =
        SoaSliceMut::from_columns(FrameColumnsMut { left: &mut left, right: &mut right })?;
    frames.update(Frame::narrow);
    let channels = frames.columns();
    println!(
        "after:  energy {:.1} left, {:.1} right",
        energy(channels.left),
        energy(channels.right)
    );
    Ok(())
}
