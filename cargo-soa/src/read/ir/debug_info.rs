//! A module's metadata: where each instruction came from, and the optimiser's notes on loops.

use std::collections::HashMap;
use std::iter::successors;
use std::path::PathBuf;

pub(crate) type MetadataId = u32;

/// A function as the source has it.
pub(crate) struct Subprogram<'a> {
    /// With its generic arguments.
    pub(crate) name: &'a str,
    pub(crate) symbol: Option<&'a str>,
    /// The crate, the modules and the name, without generic arguments. What has no name is spelt
    /// `{closure#0}` or `{impl#0}`, but for MSVC `closure$0` or `impl$0`.
    pub(crate) path: Vec<&'a str>,
    pub(crate) file: PathBuf,
    pub(crate) line: u32,
}

/// A place in one of the functions that were inlined to give an instruction.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) subprogram: &'a Subprogram<'a>,
    /// A macro can make this differ from the function's file.
    pub(crate) file: &'a PathBuf,
    /// Zero if the optimiser merged code from several lines.
    pub(crate) line: u32,
    /// The same, but also for a line above the function, as an attribute's or a macro's may be.
    pub(crate) any_line: u32,
    /// Always zero for MSVC.
    pub(crate) column: u32,
    /// The call that was inlined. It tells the copies of a function apart.
    pub(crate) inlined_at: Option<MetadataId>,
}

struct Location {
    subprogram: MetadataId,
    file: MetadataId,
    line: u32,
    column: u32,
    inlined_at: Option<MetadataId>,
}

pub(crate) struct DebugInfo<'a> {
    nodes: Nodes<'a>,
    files: HashMap<MetadataId, PathBuf>,
    subprograms: HashMap<MetadataId, Subprogram<'a>>,
    locations: HashMap<MetadataId, Location>,
}

impl<'a> DebugInfo<'a> {
    pub(super) fn new(nodes: HashMap<MetadataId, &'a str>) -> Self {
        let nodes = Nodes(nodes);
        let files = nodes.all("!DIFile(", |id| nodes.file(id));
        let subprograms = nodes.all("!DISubprogram(", |id| nodes.subprogram(id, &files));
        let locations = nodes.all("!DILocation(", |id| nodes.location(id));
        Self { nodes, files, subprograms, locations }
    }

    pub(super) fn subprogram(&self, id: MetadataId) -> Option<&Subprogram<'a>> {
        self.subprograms.get(&id)
    }

    pub(super) fn subprograms(&self) -> impl Iterator<Item = &Subprogram<'a>> {
        self.subprograms.values()
    }

    pub(super) fn frames(&'a self, location: Option<MetadataId>) -> Vec<Frame<'a>> {
        let frame = |id: Option<MetadataId>| {
            let &Location { subprogram, file, line, column, inlined_at } =
                self.locations.get(&id?)?;
            let (subprogram, file) = (self.subprogram(subprogram)?, self.files.get(&file)?);
            // Code that an attribute wrote has the attribute's line, which says nothing.
            let any_line = line;
            let line = if line < subprogram.line && *file == subprogram.file { 0 } else { line };
            Some(Frame { subprogram, file, line, any_line, column, inlined_at })
        };
        successors(frame(location), |inner| frame(inner.inlined_at)).collect()
    }

    /// Whether the notes on a loop include `llvm.loop.{note}`.
    pub(crate) fn has_loop_note(&self, notes: MetadataId, note: &str) -> bool {
        let wanted = format!("\"llvm.loop.{note}\"");
        let list = self.nodes.text(notes).split(['!', ',', '}']);
        list.filter_map(|id| id.parse().ok()).any(|id| self.nodes.text(id).contains(&wanted))
    }
}

/// The text of each node.
struct Nodes<'a>(HashMap<MetadataId, &'a str>);

impl<'a> Nodes<'a> {
    fn all<T>(&self, kind: &str, read: impl Fn(MetadataId) -> Option<T>) -> HashMap<MetadataId, T> {
        let of_kind = self.0.iter().filter(|(_, text)| text.starts_with(kind));
        of_kind.filter_map(|(&id, _)| Some((id, read(id)?))).collect()
    }

    fn text(&self, id: MetadataId) -> &'a str {
        self.0.get(&id).unwrap_or(&"")
    }

    fn field(&self, id: MetadataId, key: &str) -> Option<&'a str> {
        let (_, mut rest) = self.text(id).split_once('(')?;
        loop {
            let (name, after) = rest.split_once(": ")?;
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"')?,
                None => after.split_once([',', ')'])?,
            };
            if name.trim_start_matches([',', ' ']) == key {
                return Some(value);
            }
        }
    }

    fn number(&self, id: MetadataId, key: &str) -> Option<u32> {
        self.field(id, key)?.trim_start_matches('!').parse().ok()
    }

    /// `id`, and the scopes around it.
    fn scopes(&self, id: MetadataId) -> impl Iterator<Item = MetadataId> {
        successors(Some(id), |&inner| self.number(inner, "scope"))
    }

    fn file(&self, id: MetadataId) -> Option<PathBuf> {
        let part = |key| self.field(id, key).map(unescape);
        Some(PathBuf::from(part("directory")?).join(part("filename")?))
    }

    fn subprogram(
        &self,
        id: MetadataId,
        files: &HashMap<MetadataId, PathBuf>,
    ) -> Option<Subprogram<'a>> {
        let names =
            self.scopes(id).filter_map(|scope| self.field(scope, "name")?.split('<').next());
        let mut path: Vec<&str> = names.collect();
        path.reverse();
        Some(Subprogram {
            name: self.field(id, "name")?,
            symbol: self.field(id, "linkageName"),
            path,
            file: files.get(&self.number(id, "file")?)?.clone(),
            line: self.number(id, "line").unwrap_or(0),
        })
    }

    fn location(&self, id: MetadataId) -> Option<Location> {
        let scope = self.number(id, "scope")?;
        Some(Location {
            subprogram: self
                .scopes(scope)
                .find(|&it| self.text(it).starts_with("!DISubprogram("))?,
            file: self.number(scope, "file")?,
            line: self.number(id, "line").unwrap_or(0),
            column: self.number(id, "column").unwrap_or(0),
            inlined_at: self.number(id, "inlinedAt"),
        })
    }
}

/// LLVM doubles a backslash, and writes any other unusual byte as one and two hexadecimal digits.
pub(crate) fn unescape(mut text: &str) -> String {
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        bytes.extend(plain.bytes());
        let code = escape.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(code.unwrap_or(b'\\'));
        text = escape.get(if code.is_some() { 2 } else { 1 }..).unwrap_or("");
    }
    bytes.extend(text.bytes());
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn unescapes_paths() {
        assert_eq!(super::unescape(r"C:\\caf\C3\A9\\ab.rs"), r"C:\café\ab.rs");
    }
}
