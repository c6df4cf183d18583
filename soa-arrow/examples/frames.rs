//! Writes a simulation's frames to Parquet, and reads one back. docs/arrow.md shows how to query them.
//!
//!     cargo run --release -p soa-arrow --example frames

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;
use parquet::arrow::ArrowWriter;
use soa_core::{Xyz, prelude::*};

const DROPLETS: u32 = 100_000;
const FRAMES: u32 = 10;

#[derive(Soa, Debug, PartialEq)]
#[soa(derive(AsRow, Fields))]
struct Droplet {
    id: u32,
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    bounces: u32,
    #[soa(cold)]
    jet: String,
}

#[vectorize]
impl Droplet {
    fn new(id: u32) -> Self {
        let (sin, cos) = (id as f32 * 0.1).sin_cos();
        let vel = Vec3::new(cos, 1.0 + (id % 100) as f32 / 20.0, sin);
        let jet = if cos < 0.0 { "west" } else { "east" };
        Self { id, pos: Vec3::ZERO, vel, bounces: 0, jet: jet.into() }
    }

    fn step(&mut self, dt: f32) {
        self.vel.y -= 9.8 * dt;
        self.pos += self.vel * dt;
        if self.pos.y < 0.0 {
            (self.pos.y, self.vel.y) = (0.0, self.vel.y * -0.8);
            self.bounces += 1;
        }
    }
}

/// Query engines read a folder named `frame=3` as a column `frame` that holds 3.
fn path_of(frame: u32) -> PathBuf {
    format!("frames/frame={frame}/droplets.parquet").into()
}

fn write(path: &Path, droplets: &Arc<SoaVec<Droplet>>) -> Result<(), Box<dyn Error>> {
    let batch = soa_arrow::share_batch(droplets);
    fs::create_dir_all(path.parent().expect("a frame has a folder"))?;
    let mut writer = ArrowWriter::try_new(File::create(path)?, batch.schema(), None)?;
    writer.write(&batch)?;
    writer.close()?;
    Ok(())
}

fn read(path: &Path) -> Result<SoaVec<Droplet>, Box<dyn Error>> {
    let reader = soa_arrow::open_parquet!(File::open(path)?)?.build()?;
    Ok(soa_arrow::from_batches(reader)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut droplets = Arc::new(SoaVec::from_iter((0..DROPLETS).map(Droplet::new)));
    let (mut bounces, mut height) = (0, 0.0);
    for frame in 0..FRAMES {
        Arc::get_mut(&mut droplets).expect("no batch is left").update(|it| it.step(0.1));
        write(&path_of(frame), &droplets)?;
        bounces += droplets.sum_of(|it| *it.bounces);
        height += droplets.sum_of(|it| f64::from(*it.pos.y));
    }
    assert_eq!(read(&path_of(FRAMES - 1))?, *droplets);
    println!(
        "wrote {FRAMES} frames to frames/, with the sums: bounces {bounces}, pos.y {height:.2}"
    );
    Ok(())
}
