//! Wavefront OBJ, with the plain colours of its materials.

use std::path::Path;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Mesh;
use crate::error::{Result, damaged, quoted};
use crate::files::{self, decode_text};
use crate::{FormatError, Progress, colors, limits};

const MOST_LIBRARIES: usize = 16;
const LARGEST_LIBRARY: u64 = 1 << 24;

#[derive(Default)]
struct Reader {
    mesh: Mesh,
    vertices: Vec<Vec3>,
    paint: u8,
    libraries: usize,
    colors: FxHashMap<String, [u8; 3]>,
}

pub(super) fn read(file: &[u8], folder: Option<&Path>, progress: &Progress) -> Result<Mesh> {
    let mut reader = Reader::default();
    each_line(&decode_text(file), progress, |line| {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut words = rest.split('#').next().unwrap_or_default().split_whitespace();
        match keyword {
            "v" => reader.vertices.push(point(&mut words)?),
            "f" => reader.face(words)?,
            "usemtl" => reader.choose_paint(rest.trim()),
            "mtllib" => folder.into_iter().for_each(|folder| reader.load_library(folder, rest.trim())),
            _ => {}
        }
        limits::TRIANGLES.check(reader.vertices.len())
    })?;
    Ok(reader.mesh)
}

impl Reader {
    /// Triangulates a face as a fan. That suits a concave face too, because the inside test uses winding
    /// numbers.
    fn face<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut corners = words.map(|word| {
            let index = match word.split('/').next().and_then(|number| number.parse::<isize>().ok()) {
                Some(number @ 1..) => Some(number as usize - 1),
                number => number.and_then(|back| self.vertices.len().checked_add_signed(back)),
            };
            let vertex = index.and_then(|index| self.vertices.get(index).copied());
            vertex.ok_or_else(|| {
                damaged(format!("a face refers to vertex {}, which is not there", quoted(word)))
            })
        });
        let mut next =
            || corners.next().unwrap_or_else(|| Err(damaged("a face has fewer than three corners")));
        let (first, second, mut last) = (next()?, next()?, next()?);
        self.mesh.add([first, second, last], self.paint)?;
        corners.try_for_each(|corner| {
            let previous = std::mem::replace(&mut last, corner?);
            self.mesh.add([first, previous, last], self.paint)
        })
    }

    fn choose_paint(&mut self, name: &str) {
        let paints = &mut self.mesh.paints;
        let place = self.colors.get(name).and_then(|&color| {
            paints.iter().position(|known| known.color[..3] == color).or_else(|| {
                (paints.len() < u8::MAX.into()).then(|| paints.push(colors::plain(color)))?;
                Some(paints.len() - 1)
            })
        });
        self.paint = place.map_or(0, |place| place as u8 + 1);
    }

    /// Only a file right beside the mesh is read. Without it, the mesh is still whole.
    fn load_library(&mut self, folder: &Path, name: &str) {
        self.libraries += 1;
        let name = name.trim_matches('"').rsplit(['/', '\\', ':']).next().unwrap_or_default();
        let accept =
            |_: &[u8], length| if length <= LARGEST_LIBRARY { Ok(()) } else { Err(FormatError::Unknown) };
        let read = || files::read(&folder.join(name), accept).ok();
        let Some(file) = (self.libraries <= MOST_LIBRARIES).then(read).flatten() else { return };
        let text = decode_text(&file);
        let mut material = "";
        for line in text.split(['\n', '\r']) {
            match line.trim().split_once(char::is_whitespace) {
                Some(("newmtl", name)) => material = name.trim(),
                Some(("Kd", channels)) => {
                    self.colors.extend(color(channels).map(|color| (material.into(), color)))
                }
                // The colour of a textured material only tints, and says nothing of its look.
                Some(("map_Kd", _)) => _ = self.colors.remove(material),
                _ => {}
            }
        }
    }
}

fn color(channels: &str) -> Option<[u8; 3]> {
    let mut channels =
        channels.split_whitespace().map_while(number).map(|level| (level * 255.0).round() as u8);
    let red = channels.next()?;
    Some([red, channels.next().unwrap_or(red), channels.next().unwrap_or(red)])
}

/// Some exporters write a decimal comma, as their user's locale does.
fn number(word: &str) -> Option<f32> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok().filter(|number: &f32| number.is_finite())
}

pub(super) fn point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Vec3> {
    let mut next = || {
        let word = words.next().ok_or_else(|| damaged("a vertex has fewer than three coordinates"))?;
        number(word).ok_or_else(|| damaged(format!("{} is not a coordinate", quoted(word))))
    };
    Ok(Vec3::new(next()?, next()?, next()?))
}

/// Calls `read` with each trimmed line, joined to the next after a backslash. An error about damage gets the
/// line's number.
pub(super) fn each_line(
    text: &str,
    progress: &Progress,
    mut read: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (mut joined, mut done) = (String::new(), 0);
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    for (index, line) in text.split(ending).enumerate() {
        if index.is_multiple_of(1 << 12) {
            progress.report("reading", done, text.len())?;
        }
        done += line.len() + 1;
        let line = line.trim();
        if let Some(start) = line.strip_suffix('\\').filter(|_| !line.starts_with('#')) {
            joined.extend([start, " "]);
            continue;
        }
        let whole = if joined.is_empty() { line } else { &(std::mem::take(&mut joined) + line) };
        read(whole).map_err(|error| match error {
            FormatError::Damaged(cause) => damaged(format!("line {}: {cause}", index + 1)),
            error => error,
        })?;
    }
    Ok(())
}
