//! The folder of static files.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::WalkDir;

use crate::compile::Bindings;

macro_rules! page_files {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../page/", $name)).as_slice())),*] };
}

const FILES: [(&str, &[u8]); 15] = page_files![
    "_headers",
    "files.js",
    "icon.png",
    "input.js",
    "main.js",
    "network.js",
    "notices.js",
    "page.css",
    "picture.jpg",
    "pointer-lock.js",
    "storage.js",
    "suspend.js",
    "touch.js",
    "wishes.js",
    "worker.js"
];
const INDEX: &str = include_str!("../page/index.html");

/// What the page shows and carries beside the game.
#[derive(clap::Args, Default)]
pub(crate) struct Page {
    /// What the page says while it loads [default: the program's name]
    #[arg(long)]
    title: Option<String>,
    /// A JPEG to show while it loads, and where the game cannot run
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// A PNG for the tab
    #[arg(long, value_name = "FILE")]
    icon: Option<PathBuf>,
    /// A file or a folder that the engine is to read by this path. It may be given several times
    #[arg(long, value_name = "PATH")]
    include: Vec<PathBuf>,
}

impl Page {
    /// Finds mistakes before the long part of a build.
    pub(crate) fn check(&self) -> Result<()> {
        for path in self.include.iter().chain(&self.picture).chain(&self.icon) {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        }
        for path in &self.include {
            let goes_down =
                path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            ensure!(goes_down, "name {} by a path from this folder down, as the game does", path.display());
        }
        Ok(())
    }
}

/// Writes over an earlier build, and gives the bytes that a player downloads before playing.
pub(crate) fn write(folder: &Path, name: &str, bindings: &Bindings, page: &Page) -> Result<usize> {
    let read = |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let mut files = BTreeMap::from_iter(FILES.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())));
    for (name, own) in [("picture.jpg", &page.picture), ("icon.png", &page.icon)] {
        files.extend(own.as_deref().map(read).transpose()?.map(|bytes| (name.into(), bytes)));
    }
    for path in files_in(&bindings.folder)? {
        files.insert(address(path.strip_prefix(&bindings.folder)?), read(&path)?);
    }
    // The page unpacks it, since not every host compresses. Named `.gz`, some would unpack it on the way.
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&files.remove("game_bg.wasm").context("wasm-bindgen has written no module")?)?;
    let module = packer.finish()?;

    let mut included = BTreeMap::new();
    for path in page.include.iter().map(|root| files_in(root)).collect::<Result<Vec<_>>>()?.concat() {
        included.insert(format!("/{}", address(&path)), read(&path)?);
    }
    let build = serde_json::json!({
        "name": name,
        "version": format!("{:08x}", crc32fast::hash(&module)),
        "moduleBytes": module.len(),
        "included": BTreeMap::from_iter(included.iter().map(|(path, bytes)| (path, bytes.len()))),
    });
    let title = page.title.clone().unwrap_or_else(|| title_from(name));
    files.insert("index.html".into(), index(&title, &build.to_string()).into());
    files.insert("game.bin".into(), module);
    let download = files.values().map(Vec::len).sum();

    files.extend(included.into_iter().map(|(path, bytes)| (format!("files{path}"), bytes)));
    for (name, bytes) in files {
        let path = folder.join(name);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(download)
}

/// Hidden files are not meant to be published.
fn files_in(root: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(root)
        .follow_links(true)
        .into_iter()
        .filter_entry(is_shown)
        .collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}

fn address(path: &Path) -> String {
    let names = path.components().filter(|part| *part != Component::CurDir);
    Vec::from_iter(names.map(|name| name.as_os_str().to_string_lossy())).join("/")
}

fn title_from(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if matches!(letter, '_' | '-') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn index(title: &str, build: &str) -> String {
    let escaped = |text: &str| {
        text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace('{', "&#123;")
    };
    INDEX.replace("{title}", &escaped(title)).replace("{build}", &escaped(build))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let page = index("<b>\"{build}\" & co", "{}");
        assert!(page.contains("<title>&lt;b>&quot;&#123;build}&quot; &amp; co</title>"), "{page}");
    }

    #[test]
    fn the_site_has_every_file_of_the_page() {
        let [bound, site] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(bound.path().join("game_bg.wasm"), [0; 1000]).unwrap();
        let page = Page { include: vec!["./page".into()], ..Page::default() };
        write(site.path(), "space_chess", &Bindings { folder: bound.path().into() }, &page).unwrap();

        for file in files_in("page".as_ref()).unwrap() {
            assert!(site.path().join(file.file_name().unwrap()).is_file(), "{file:?}");
            assert_eq!(fs::read(site.path().join("files").join(&file)).unwrap(), fs::read(file).unwrap());
        }
        let index = fs::read_to_string(site.path().join("index.html")).unwrap();
        assert!(index.contains("<h1>Space chess</h1>") && index.contains("&quot;/page/main.js&quot;:"));
    }

    #[test]
    fn what_is_included_lies_below_the_current_folder() {
        let refusal = |path: &str| {
            Page { include: vec![path.into()], ..Page::default() }.check().unwrap_err().to_string()
        };
        assert!(
            refusal("../web").contains("from this folder down") && refusal("missing").contains("cannot read")
        );
    }
}
