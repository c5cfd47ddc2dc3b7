//! The lines that build a prop in its file. docs/playing/props.md lists them.

use std::str::FromStr;

use glam::{IVec3, Vec3};
use tetravox_chunk::internal::suggestion;
use tetravox_chunk::{Block, CellPos, Material, Materials, PropState, Region, Sheet, nearest_name};
use tetravox_shape::{Axis, Extent, Shape, Solid, Symmetry};
use toml::Spanned;

use crate::manifest::ManifestError;

const VERBS: [&str; 10] =
    ["set", "fill", "round", "sheet", "cross", "mirror", "around", "turn", "flip", "move"];
const MOST_LINES: usize = 512;
const MOST_SHEETS: usize = 4096;

/// Runs a script that stands in the text of a file, on top of what a state holds.
pub(super) fn run(
    script: &Spanned<String>,
    file: &str,
    resolution: u8,
    state: &mut PropState,
    materials: &mut Materials,
) -> Result<(), ManifestError> {
    if script.get_ref().lines().nth(MOST_LINES).is_some() {
        return Err(ManifestError::at(script, format!("a script may have at most {MOST_LINES} lines")));
    }
    let mut offset = script.span().start;
    for line in script.get_ref().lines().map(str::trim) {
        offset += file[offset..].find(line).unwrap_or(0);
        let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let Some(verb) = words.next().filter(|verb| !verb.starts_with('#')) else { continue };
        let mut call = Call { words: words.rev().collect(), state, materials };
        let done = call.run(&verb.to_lowercase(), resolution);
        done.map_err(|cause| ManifestError { offset: Some(offset), cause: format!("{verb}: {cause}") })?;
        offset += if file[offset..].starts_with(line) { line.len() } else { 0 };
    }
    Ok(())
}

/// One line. Its next word is the last of the list.
struct Call<'a> {
    words: Vec<&'a str>,
    state: &'a mut PropState,
    materials: &'a mut Materials,
}

impl Call<'_> {
    fn run(&mut self, verb: &str, resolution: u8) -> Result<(), String> {
        match verb {
            "set" | "fill" => {
                let region = if verb == "set" { self.cell()?.into() } else { self.region()? };
                let block = self.block()?;
                self.state.grid.fill(region, block);
            }
            "round" => {
                let (region, material, bevel) = (self.region()?, self.material()?, self.word("the bevel")?);
                let along = if self.words.is_empty() { Axis::Y } else { self.axis()? };
                self.round(region, material, bevel, along);
            }
            "sheet" => {
                let corners =
                    (0..self.words.len() / 3).map(|_| self.point()).collect::<Result<Vec<_>, _>>()?;
                let material = self.material()?;
                self.state.sheets.push(Sheet::new(corners, material));
            }
            "cross" => {
                let material = self.material()?;
                self.state.sheets.extend(Sheet::crossed(resolution, material));
            }
            "mirror" => self.axis().and_then(|axis| self.add_images(&[Symmetry::mirror(axis)]))?,
            "around" => {
                let turn = Symmetry::turn(Axis::Y);
                self.add_images(&[turn, turn.then(turn), turn.inverse()])?;
            }
            "turn" | "flip" => {
                let symmetry =
                    self.axis().map(if verb == "turn" { Symmetry::turn } else { Symmetry::mirror })?;
                *self.state = transformed(self.state, symmetry)?;
            }
            "move" => {
                let step = IVec3::new(self.word("X")?, self.word("Y")?, self.word("Z")?);
                let blank = tetravox_chunk::Grid::new(self.state.grid.size());
                let old = std::mem::replace(&mut self.state.grid, blank);
                self.state.grid.paste(step, &old);
                self.state
                    .sheets
                    .iter_mut()
                    .flat_map(|sheet| &mut sheet.corners)
                    .for_each(|at| *at += step.as_vec3());
            }
            _ => {
                let nearest = nearest_name(verb, VERBS).unwrap_or_default();
                return Err(format!("there is no such line{}", suggestion(nearest)));
            }
        }
        if self.state.sheets.len() > MOST_SHEETS {
            return Err(format!("a prop may have at most {MOST_SHEETS} sheets"));
        }
        self.words.pop().map_or(Ok(()), |word| Err(format!("{word:?} is one word too many")))
    }

    fn word<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        let word = self.words.pop().ok_or_else(|| format!("{what} is missing"))?;
        word.replace(['−', '–'], "-").parse().map_err(|_| format!("{word:?} cannot be {what}"))
    }

    fn axis(&mut self) -> Result<Axis, String> {
        let word: String = self.word("the axis")?;
        let place = ["x", "y", "z"].into_iter().position(|name| name.eq_ignore_ascii_case(&word));
        place.map(|place| Axis::ALL[place]).ok_or_else(|| format!("{word:?} is not x, y or z"))
    }

    fn cell(&mut self) -> Result<CellPos, String> {
        let (cell, grid) =
            (CellPos::new(self.word("X")?, self.word("Y")?, self.word("Z")?), self.state.grid.region());
        grid.contains(cell)
            .then_some(cell)
            .ok_or_else(|| format!("{cell} is outside the prop's cells, {grid}"))
    }

    fn region(&mut self) -> Result<Region, String> {
        Ok(Region::new(self.cell()?, self.cell()?))
    }

    fn point(&mut self) -> Result<Vec3, String> {
        Ok(Vec3::new(self.word("X")?, self.word("Y")?, self.word("Z")?))
    }

    fn material(&mut self) -> Result<Material, String> {
        let name: String = self.word("the material")?;
        self.materials.resolve(&name).map_err(|error| error.to_string())
    }

    /// Reads `MATERIAL [SHAPE [FILL]]`.
    fn block(&mut self) -> Result<Block, String> {
        let material = self.material()?;
        let solid =
            self.words.pop().map_or(Ok(Solid::CUBE), str::parse).map_err(|error| error.to_string())?;
        let fill = if self.words.is_empty() { Material::AIR } else { self.material()? };
        Ok(Block::from_solid(solid, material, fill))
    }

    /// Fills a box whose edges along an axis are cut off at 45°. What is in its corners stays.
    fn round(&mut self, region: Region, material: Material, bevel: u8, along: Axis) {
        for cell in region.cells() {
            let (from_low, from_high) = (cell - region.min(), region.max() - cell);
            let depth: i32 =
                along.others().map(|axis| from_low.min(from_high)[axis.index()]).into_iter().sum();
            let taper = |shape: Shape, axis: Axis| {
                let is_low = from_low[axis.index()] < from_high[axis.index()];
                shape.with_extent(axis, Extent::new(0, 4, is_low).unwrap_or(Extent::FULL))
            };
            let shape = match depth + 1 - i32::from(bevel) {
                ..0 => continue,
                0 => along.others().into_iter().fold(Shape::CUBE, taper),
                _ => Shape::CUBE,
            };
            let old = self.state.grid.get(cell);
            self.state.grid.set(
                cell,
                Block::filled(shape, material, if old.is_shaped() { Material::AIR } else { old.material() }),
            );
        }
    }

    /// Adds copies of all that has been built. Where they overlap it, it wins.
    fn add_images(&mut self, symmetries: &[Symmetry]) -> Result<(), String> {
        let original = self.state.clone();
        for &symmetry in symmetries {
            let image = transformed(&original, symmetry)?;
            self.state.grid.paste([0; 3], &image.grid);
            self.state.sheets.extend(image.sheets);
        }
        self.state.grid.paste([0; 3], &original.grid);
        Ok(())
    }
}

/// A state turned or mirrored about its middle.
fn transformed(state: &PropState, symmetry: Symmetry) -> Result<PropState, String> {
    let (mut turned, middle) = (state.clone(), state.grid.size().as_vec3() / 2.0);
    turned.grid = state.grid.transformed(symmetry);
    let columns = IVec3::AXES.map(|axis| symmetry.apply(axis).as_vec3());
    for corner in turned.sheets.iter_mut().flat_map(|sheet| &mut sheet.corners) {
        *corner = middle + (0..3).map(|axis| columns[axis] * (*corner - middle)[axis]).sum::<Vec3>();
    }
    let fits = turned.grid.size() == state.grid.size();
    fits.then_some(turned).ok_or_else(|| "the prop is not square across that axis".into())
}
