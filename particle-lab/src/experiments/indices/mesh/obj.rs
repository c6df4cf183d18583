//! Reads the positions and faces of a Wavefront OBJ file.
//!
//! Objects, groups and materials are ignored: a loader that gave each its own vertices would change
//! what a vertex cache sees.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Mesh, Position};
use crate::files::read_text;

const NOT_OBJ: &str = "Export the mesh as Wavefront OBJ";

pub(crate) fn read(path: &Path) -> Result<Mesh> {
    read_text(path)
        .and_then(|text| parse(&text))
        .with_context(|| format!("cannot use the mesh {}", path.display()))
}

pub(super) fn parse(text: &str) -> Result<Mesh> {
    ensure!(!text.trim_end_matches('\0').contains('\0'), "it is binary, not OBJ. {NOT_OBJ}");
    let statements = statements(text);
    let mut positions = Vec::new();
    // A face may come before its vertices, so its line is kept for the check at the end.
    let mut faces: Vec<(usize, Vec<i64>)> = Vec::new();
    for (line, statement) in &statements {
        let mut words = statement.split_whitespace();
        let at_line = || format!("line {line}");
        match words.next() {
            Some("v") => positions.push(position(words).with_context(at_line)?),
            Some("f") => faces.push((*line, face(words, positions.len()).with_context(at_line)?)),
            _ => {}
        }
    }
    ensure!(
        statements.is_empty() || !positions.is_empty() || !faces.is_empty(),
        "it is not OBJ: no line starts with `v` or `f`. {NOT_OBJ}"
    );
    ensure!(!faces.is_empty(), "it is empty: it has no faces");
    triangulate(&positions, &faces)
}

/// Each statement and its first line, without comments and with continued lines joined.
fn statements(text: &str) -> Vec<(usize, String)> {
    let mut statements: Vec<(usize, String)> = Vec::new();
    let mut continued = false;
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let words = line.trim_end_matches(['\\', '\0']);
        match statements.last_mut() {
            Some((_, statement)) if continued => statement.extend([" ", words]),
            _ if line.is_empty() => {}
            _ => statements.push((number, words.into())),
        }
        continued = line.ends_with('\\');
    }
    statements
}

fn position<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Position> {
    let mut coordinate = || -> Result<f32> {
        let word = words.next().context("a vertex needs three numbers")?;
        let value: f32 =
            word.parse().ok().with_context(|| format!("{word:?} is not a number such as 1.5"))?;
        ensure!(value.is_finite(), "{word:?} is not finite");
        Ok(value)
    };
    Ok([coordinate()?, coordinate()?, coordinate()?])
}

/// The corners' indices, from zero. A negative number counts back from the latest vertex.
fn face<'a>(words: impl Iterator<Item = &'a str>, vertices_so_far: usize) -> Result<Vec<i64>> {
    let corner = |word: &str| {
        let number = word.split('/').next().and_then(|number| number.parse::<i64>().ok());
        let number = number.with_context(|| format!("{word:?} is not a vertex number"))?;
        ensure!(number != 0, "a face names vertex 0, but vertices are numbered from 1");
        Ok(if number < 0 { vertices_so_far as i64 + number } else { number - 1 })
    };
    let corners = words.map(corner).collect::<Result<Vec<_>>>()?;
    ensure!(corners.len() >= 3, "a face needs three vertices");
    Ok(corners)
}

/// Polygons become fans. Vertices are numbered by first use, and unused ones are dropped, so that
/// they do not move the mesh's centre or bounds.
fn triangulate(positions: &[Position], faces: &[(usize, Vec<i64>)]) -> Result<Mesh> {
    let mut mesh = Mesh { positions: Vec::new(), triangles: Vec::new() };
    let mut new_indices = vec![None; positions.len()];
    for (line, corners) in faces {
        let renumber = |&corner: &i64| {
            let index = usize::try_from(corner).ok().filter(|&index| index < positions.len());
            let index = index.with_context(|| {
                format!("line {line}: a face points past the file's {} vertices", positions.len())
            })?;
            Ok(*new_indices[index].get_or_insert_with(|| {
                mesh.positions.push(positions[index]);
                mesh.positions.len() as u32 - 1
            }))
        };
        let corners = corners.iter().map(renumber).collect::<Result<Vec<u32>>>()?;
        mesh.triangles.extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
    }
    Ok(mesh)
}
