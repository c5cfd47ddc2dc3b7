//! What an import has to tell besides its counts.

const MOST_LISTED: usize = 40;

/// Sentences for people, each once. Text from a file goes into them [quoted](crate::error::quoted).
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    listed: Vec<String>,
    unlisted: usize,
}

impl Warnings {
    pub(crate) fn add(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.listed.contains(&warning) {
            return;
        }
        if self.listed.len() < MOST_LISTED { self.listed.push(warning) } else { self.unlisted += 1 }
    }

    /// Adds `what: count`, unless there are none.
    pub(crate) fn count(&mut self, what: &str, count: usize) {
        if count > 0 {
            self.add(format!("{what}: {count}"));
        }
    }

    pub(crate) fn into_list(mut self) -> Vec<String> {
        self.listed.extend((self.unlisted > 0).then(|| format!("and {} more", self.unlisted)));
        self.listed
    }
}
