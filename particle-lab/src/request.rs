//! What a worker process is asked to measure: one experiment, at one count.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::experiments;
use crate::harness::Harness;
use crate::measure::{Measured, Schedule, measure};
use crate::mesh::Mesh;
use crate::results::Settings;

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) experiment: String,
    pub(crate) count: usize,
    /// Most claims are judged at the largest count only.
    pub(crate) is_largest: bool,
    pub(crate) schedule: Schedule,
    pub(crate) settings: Settings,
    pub(crate) mesh: Option<Mesh>,
}

impl Request {
    pub(crate) fn measure(self, free_bytes: u64) -> Result<Measured> {
        let experiment = experiments::find(&self.experiment).context("no such experiment")?;
        let claims = experiment.claims.iter();
        let claims =
            Vec::from_iter(claims.filter(|it| it.is_judged_at(self.count, self.is_largest)));
        let mut harness = Harness::new(self.count, self.settings, self.mesh, free_bytes);
        (experiment.variants)(&mut harness);
        let mut measured = measure(harness, self.schedule, &claims)?;
        for variant in &mut measured.variants {
            variant.published =
                variant.published.or(experiment.published(&variant.id, variant.count));
        }
        (experiment.annotate)(&mut measured.variants);
        Ok(measured)
    }
}
