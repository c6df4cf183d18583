use rand::seq::SliceRandom;

use super::prelude::*;
use crate::mesh::cache::{fifo_misses, lru_misses};
use crate::mesh::{clusters, forsyth, raster, sphere, tipsify};

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "indices",
    title: "Triangle order and the vertex cache",
    about: "A GPU keeps its last few transformed vertices, so the order of the triangles decides \
        how often each is transformed. ACMR is the vertices transformed for each triangle: 3 \
        at worst, and about 0.5 at best. It is counted here on a simulated first-in, \
        first-out cache, not timed. The table gives a least-recently-used cache too, and \
        overdraw: how often a pixel is shaded. Ordering for overdraw does not help every \
        mesh.",
    sources: &[
        KOROSTIN,
        "Tom Forsyth, \"Linear-Speed Vertex Cache Optimisation\" (2006)",
        "Sander, Nehab and Barczak, \"Fast Triangle Reordering for Vertex Locality and \
            Reduced Overdraw\" (2007)",
    ],
    counts: &[PUBLISHED_TRIANGLES],
    variants,
    claims: &[
        Claim::beats(
            "original",
            "shuffled",
            "A mesh's original triangle order transforms fewer vertices than a shuffled one",
        ),
        Claim::beats(
            "forsyth",
            "original",
            "Forsyth's triangle order transforms fewer vertices than the original",
        ),
        Claim::beats(
            "tipsify",
            "original",
            "Tipsify's triangle order transforms fewer vertices than the original",
        ),
        Claim::beats(
            "tipsify-overdraw",
            "tipsify",
            "Drawing outward clusters first shades fewer pixels than plain Tipsify",
        )
        .about(OVERDRAW),
    ],
    ..Experiment::USUAL
};

const PUBLISHED_TRIANGLES: usize = 20_480;
const OVERDRAW: &str = "overdraw";
const IDS: [&str; 5] = ["original", "shuffled", "forsyth", "tipsify", "tipsify-overdraw"];
/// The five orders and the adjacency lists.
const TRIANGLE_BYTES: u64 = 256;

fn variants(harness: &mut Harness) {
    let (given, size) = (harness.mesh.take(), harness.settings.cache_size);
    let triangles = given.as_ref().map_or(harness.count, |mesh| mesh.triangles.len());
    if !harness.claim_memory(&IDS, triangles as u64 * TRIANGLE_BYTES, 0) {
        return;
    }
    let generated = given.is_none();
    let mesh = given.unwrap_or_else(|| sphere::with_about(triangles));
    harness.count = mesh.triangles.len();

    let mut shuffled = mesh.triangles.clone();
    shuffled.shuffle(&mut random(harness.settings.seed));
    let tipsified = tipsify::order(&mesh, size);
    let original = format!(
        "The order of {}",
        harness.settings.mesh.as_deref().unwrap_or("the generated sphere")
    );
    let orders = [
        (original.as_str(), &mesh.triangles),
        ("Shuffled", &shuffled),
        ("Forsyth", &forsyth::order(&mesh)),
        ("Tipsify", &tipsified.triangles),
        ("Tipsify, outward clusters first", &clusters::order(&mesh, &tipsified, size)),
    ];

    harness.section(&format!("A FIFO of {size}"));
    for (id, (label, order)) in IDS.into_iter().zip(orders) {
        let misses = fifo_misses(order, mesh.positions.len(), size) as f64;
        let acmr = |misses: f64| misses / order.len() as f64;
        let variant =
            harness.add_counted(id, label, "acmr", acmr(misses), of_words(order.iter().copied()));
        variant.note("misses", misses);
        variant.note("LRU acmr", acmr(lru_misses(order, size) as f64));
        variant.note(OVERDRAW, raster::overdraw(&mesh, order));
        if id == "forsyth" && generated && order.len() == PUBLISHED_TRIANGLES {
            variant.published = forsyth::PUBLISHED.iter().find(|it| it.0 == size).map(|it| it.1);
        }
    }
}
