//! The manual's links. `examples/guides.rs` runs its code.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

fn pages() -> BTreeSet<PathBuf> {
    let entries = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = entries(root().join("docs")).filter(|path| path.is_dir()).flat_map(entries);
    files.filter(|path| is_page(path)).collect()
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "md")
}

/// The names that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let outside_code = text.split("```").step_by(2).flat_map(str::lines);
    let headings =
        outside_code.filter_map(|line| line.strip_prefix('#')).map(|line| line.trim_matches(['#', ' ']));
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -_".contains(letter);
    headings.map(|heading| heading.to_lowercase().replace(is_dropped, "").replace(' ', "-")).collect()
}

/// The files that a page links to. It fails if one of them, or a heading in it, is missing.
fn follow_links(page: &Path) -> BTreeSet<PathBuf> {
    let text = std::fs::read_to_string(page).unwrap();
    let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let follow = |link: &str| {
        let (file, heading) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.into() } else { page.parent().unwrap().join(file) };
        let is_there =
            target.exists() && (heading.is_empty() || anchors(&target).iter().any(|own| own == heading));
        assert!(is_there, "{} links to {link}", page.display());
        target.canonicalize().unwrap()
    };
    links.filter(|link| !link.contains("://")).map(follow).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let (pages, listed) = (pages(), follow_links(&root().join("README.md")));
    assert_eq!(Vec::from_iter(pages.difference(&listed)), [] as [&PathBuf; 0]);
    assert!(pages.iter().map(|page| follow_links(page).len()).sum::<usize>() > pages.len());
}
