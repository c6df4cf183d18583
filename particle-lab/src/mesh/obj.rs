//! Reads the positions and faces of a Wavefront OBJ file.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use tobj::{LoadError, LoadOptions};

use super::Mesh;
use crate::store::read_text;

pub(crate) fn read(path: &Path) -> Result<Mesh> {
    read_text(path)
        .and_then(|text| parse(&text))
        .with_context(|| format!("cannot use the mesh {}", path.display()))
}

pub(super) fn parse(text: &str) -> Result<Mesh> {
    let (geometry, vertices) = geometry(text)?;
    let options = LoadOptions { triangulate: true, ..LoadOptions::default() };
    let loaded = tobj::load_obj_buf(&mut geometry.as_bytes(), &options, |_| Ok(Default::default()));
    let (models, _) = loaded.map_err(|error| match error {
        LoadError::FaceVertexOutOfBounds => {
            anyhow!("a face points past the file's {vertices} vertices")
        }
        LoadError::FaceParseError => anyhow!("a face has a corner that is not a vertex number"),
        LoadError::PositionParseError => {
            anyhow!("a vertex does not have three numbers such as 1.5")
        }
        other => other.into(),
    })?;
    let mesh = models.into_iter().next().map(|model| model.mesh).unwrap_or_default();
    ensure!(!mesh.indices.is_empty(), "it is empty: it has no faces");
    ensure!(mesh.positions.iter().all(|part| part.is_finite()), "a vertex is not finite");
    Ok(Mesh {
        positions: mesh.positions.as_chunks().0.into(),
        triangles: mesh.indices.as_chunks().0.into(),
    })
}

/// Only the `v` and `f` statements, with positions alone, and the number of vertices.
///
/// tobj would give each object, group and material vertices of its own, which changes what a cache
/// sees, and would refuse a file for a fault in a normal or a material that the lab never uses.
fn geometry(text: &str) -> Result<(String, usize)> {
    let (mut geometry, mut vertices, mut statement) = (String::new(), 0, String::new());
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement += line.trim_end_matches('\\');
        statement.push(' ');
        if line.ends_with('\\') {
            continue;
        }
        let words = statement.split_whitespace().map(|word| word.split('/').next().unwrap_or(word));
        let words = Vec::from_iter(words);
        let kept = match words.first() {
            Some(&"v") => {
                vertices += 1;
                words
                    .get(..4)
                    .with_context(|| format!("line {number}: a vertex needs three numbers"))?
            }
            Some(&"f") => {
                ensure!(
                    words.len() > 3 && !words.contains(&""),
                    "line {number}: a face needs three vertices"
                );
                &words
            }
            _ => &[],
        };
        geometry += &(kept.join(" ") + "\n");
        statement.clear();
    }
    Ok((geometry, vertices))
}
