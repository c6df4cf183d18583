use std::cell::RefCell;
use std::rc::Rc;

use super::prelude::*;
use soa_timing::world::transform::{Matrix, Pose, compose, poses};

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "struct-size",
    title: "The same work on ever larger structs",
    about: "A matrix is built for each entity, in order, from its position, rotation and scale. \
        That touches 104 bytes whatever the struct's size, but the larger the struct, the \
        fewer entities share a page and the less the prefetcher can help. At 2048 bytes \
        every entity also falls on the same few cache sets. The struct of 2112 bytes does \
        not, and is the control.",
    sources: &[HOLLOW],
    chart: Chart::Lines,
    counts: &[10_000, 100_000, 400_000, MILLION],
    turns: 9,
    variants,
    published: &[
        ("128b", &[0.053, 0.555, 4.129, 10.306]),
        ("512b", &[0.060, 1.760, 7.271, 18.284]),
        ("2048b", &[0.213, 2.350, 9.671, 25.359]),
    ],
    claims: &[
        Claim::beats(
            "128b",
            "512b",
            "With {count} entities, the same work is faster on structs of 128 bytes than of \
            512",
        ),
        Claim::beats(
            "512b",
            "2048b",
            "With {count} entities, the same work is faster on structs of 512 bytes than of \
            2048",
        ),
        Claim::beats(
            "2112b",
            "2048b",
            "With {count} entities, the same work is faster on structs of 2112 bytes than of \
            2048, a power of two",
        )
        .at(10_000),
    ],
    ..Experiment::USUAL
};

/// A struct is a run of these: the pose, the matrix, and then filler.
type Line = Matrix;

/// The four sizes take turns in one buffer. A buffer each would need 4.8 GB at a million.
type Buffer = Rc<RefCell<Vec<Line>>>;

fn pack(Pose { position: [x, y, z], rotation: [i, j, k, w], scale: [a, b, c] }: Pose) -> Line {
    [x, y, z, i, j, k, w, a, b, c, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
}

fn add<const LINES: usize>(harness: &mut Harness, buffer: &Buffer, poses: &Rc<[Pose]>) {
    let (count, bytes) = (harness.count, size_of::<[Line; LINES]>());
    let (id, lines) = (format!("{bytes}b"), count * LINES);
    let growth = (lines - buffer.borrow().len()) as u64 * size_of::<Line>() as u64;
    if !harness.claim_memory(&[&id], growth, 0) {
        return;
    }
    let mut grown = buffer.borrow_mut();
    let added = lines - grown.len();
    grown.reserve_exact(added);
    grown.resize(lines, [0.0; 16]);

    let transform = move |buffer: &mut Buffer| {
        for entity in buffer.borrow_mut()[..lines].as_chunks_mut::<LINES>().0 {
            let [x, y, z, i, j, k, w, a, b, c, ..] = entity[0];
            entity[1] = compose(&[x, y, z], &[i, j, k, w], &[a, b, c]);
        }
    };
    let sum = move |buffer: &Buffer| {
        of_floats(buffer.borrow()[..lines].chunks(LINES).map(|entity| entity[1]))
    };
    let poses = Rc::clone(poses);
    let refill = move |buffer: &mut Buffer| {
        for (entity, pose) in buffer.borrow_mut().chunks_mut(LINES).zip(poses.iter()) {
            entity[..2].copy_from_slice(&[pack(*pose), [0.0; 16]]);
        }
    };
    let workload = Workload::new(Rc::clone(buffer), transform, sum).restored_by(refill);
    harness.add_built(&id, &format!("{bytes} bytes"), workload);
}

fn variants(harness: &mut Harness) {
    let bytes = harness.count as u64 * size_of::<Pose>() as u64;
    if harness.claim_memory(&["128b", "512b", "2048b", "2112b"], bytes, 0) {
        let (buffer, poses) =
            (Buffer::default(), poses(harness.count, harness.settings.seed).collect());
        harness.section("Transforms in order");
        add::<2>(harness, &buffer, &poses);
        add::<8>(harness, &buffer, &poses);
        add::<32>(harness, &buffer, &poses);
        add::<33>(harness, &buffer, &poses);
    }
}
