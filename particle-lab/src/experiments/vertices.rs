use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "vertices",
    title: "Interleaved against separate vertex data",
    about: "A terrain's vertices have a position, a normal and a texture coordinate, and are \
        fetched through an index buffer. A depth pass needs only the positions, so it should \
        prefer separate streams; a full pass needs everything, so it should prefer them \
        interleaved. This runs on the CPU. A GPU fetches vertices differently, so it shows \
        the principle and no more.",
    sources: &[KOROSTIN],
    variants,
    claims: &[
        Claim::beats(
            "depth-separate",
            "depth-interleaved",
            "A depth pass is faster on separate vertex streams than on interleaved data",
        ),
        Claim::beats(
            "full-interleaved",
            "full-separate",
            "A full pass in mesh order is faster on interleaved vertex data than on separate \
            streams",
        ),
        Claim::beats(
            "scattered-full-interleaved",
            "scattered-full-separate",
            "A full pass in random order is faster on interleaved vertex data than on \
            separate streams",
        ),
    ],
    ..Experiment::USUAL
};

#[derive(Soa)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    texture: [f32; 2],
}

/// A vertex, and its six indices.
const BYTES: usize = size_of::<Vertex>() + 6 * size_of::<u32>();

fn terrain(count: usize, seed: u64) -> impl Iterator<Item = Vertex> {
    particles(count, seed).map(|p| Vertex {
        position: [p.x, p.size, p.y],
        normal: [p.vel_x / 400.0, 1.0, p.vel_y / 400.0],
        texture: [p.x / motion::WIDTH, p.y / motion::HEIGHT],
    })
}

/// Two triangles for each vertex of a grid that wraps around, row by row.
fn in_rows(count: usize, _seed: u64) -> Vec<u32> {
    let side = count.isqrt();
    let quad = |corner: usize| {
        [0, 1, side, 1, side + 1, side].map(|step| ((corner + step) % count) as u32)
    };
    (0..count).flat_map(quad).collect()
}

/// Each vertex once, as in a mesh that no tool has put in order.
fn scattered(count: usize, seed: u64) -> Vec<u32> {
    shuffled(count, seed)
}

#[inline(always)]
fn dot(a: &[f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

macro_rules! depth {
    ($vertex:expr) => {
        dot(&$vertex.position, [0.36, 0.48, 0.8])
    };
}

macro_rules! full {
    ($vertex:expr) => {
        depth!($vertex)
            + dot(&$vertex.normal, [0.6, 0.8, 0.0]) * ($vertex.texture[0] + $vertex.texture[1])
    };
}

/// Adds the two variants of a pass that runs `$shade` on each vertex of `$indices`.
macro_rules! pass {
    ($harness:ident, $id:literal, $indices:ident, $shade:ident) => {
        $harness.add(
            concat!($id, "-interleaved"),
            "Interleaved",
            BYTES,
            pass!(@on Vec<Vertex>, |all, i| &all[i], $indices, $shade)
        );
        $harness.add(
            concat!($id, "-separate"),
            "Separate streams",
            BYTES,
            pass!(@on SoaVec<Vertex>, |all, i| all.at(i), $indices, $shade)
        );
    };
    (@on $collection:ty, |$all:ident, $index:ident| $fetch:expr, $indices:ident, $shade:ident) => {
        |count, seed| {
            let ($all, indices) = (
                <$collection>::from_iter(terrain(count, seed)), $indices(count, seed)
            );
            let shade = move |sum: &mut u64| {
                let shaded = indices.iter().map(|&index| {
                    let $index = index as usize;
                    let vertex = $fetch;
                    u64::from($shade!(vertex).to_bits())
                });
                *sum = shaded.sum();
            };
            Workload::new(0, shade, |sum| *sum)
        }
    };
}

fn variants(harness: &mut Harness) {
    harness.section("Depth pass");
    pass!(harness, "depth", in_rows, depth);
    harness.section("Full pass");
    pass!(harness, "full", in_rows, full);
    harness.section("Full pass, each vertex once in no order");
    pass!(harness, "scattered-full", scattered, full);
}
