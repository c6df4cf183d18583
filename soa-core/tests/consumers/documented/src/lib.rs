//! A row whose fields have examples and links.
#![deny(rustdoc::broken_intra_doc_links)]

/// A row.
#[derive(soa_core::Soa)]
pub struct Dot {
    /// Set by [`Self::origin`], or [the constructor](Self::origin).
    ///
    /// ```
    /// enum Side { Left }
    /// impl Side { fn all() -> [Self; 1] { [Self::Left] } }
    /// ```
    ///
    /// See [Self::origin] again.
    pub x: f32,
    #[doc = concat!("```\n", "assert!(true);\n", "```")]
    pub y: f32,
}

impl Dot {
    /// A dot at zero.
    pub fn origin() -> Self {
        Self { x: 0.0, y: 0.0 }
    }
}
