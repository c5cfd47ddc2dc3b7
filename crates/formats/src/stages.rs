use crate::Progress;
use crate::error::Result;

/// Reporting the stages of an import or an export.
pub(crate) trait Stages {
    /// Does one step of a stage for each item.
    fn each<T>(
        &self,
        stage: &'static str,
        items: impl IntoIterator<Item = T>,
        step: impl FnMut(T) -> Result<()>,
    ) -> Result<()>;
}

impl Stages for Progress {
    fn each<T>(
        &self,
        stage: &'static str,
        items: impl IntoIterator<Item = T>,
        mut step: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let items = Vec::from_iter(items);
        let total = items.len();
        for (done, item) in items.into_iter().enumerate() {
            self.report(stage, done, total)?;
            step(item)?;
        }
        Ok(self.report(stage, 1, 1)?)
    }
}
