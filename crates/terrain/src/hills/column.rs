//! The work that the chunks of one column share.

use std::ops::{Range, RangeInclusive};

use glam::{IVec2, Vec3Swizzles};
use tetravox_chunk::{CHUNK_SIZE, ColumnPos};
use tetravox_fit::Ground;
use tetravox_fit::internal::GroundExt;

use super::caves::Hollows;
use super::cover::{Bedrock, cover, shore};
use super::models::{Models, REACH};
use super::palette::Substance;
use super::scenery::{self, FOOTING, Prop};
use super::survey::{Land, Place};

/// The number of corners along a side of what the fit reads: the column's, and one more at each end.
const READ: i32 = CHUNK_SIZE + 3;

/// What the ground is made of along a vertical line of corners.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub cover: Substance,
    pub shore: Substance,
    pub bedrock: Bedrock,
    /// Whether dirt lies under the cover.
    pub has_soil: bool,
}

impl Post {
    fn new(place: &Place) -> Self {
        let cover = cover(place);
        Self {
            cover,
            shore: shore(place),
            bedrock: Bedrock::under(place),
            has_soil: cover >= Substance::Grass && place.peak.is_none(),
        }
    }
}

pub(super) struct Column {
    pub ground: Ground,
    /// The [surface](Ground::surface) of each line of cells, indexed by `x + 32 z`.
    pub surfaces: Vec<Range<i32>>,
    posts: Vec<Post>,
    hollows: Vec<Hollows>,
    /// The cells that caves may carve: a line's x and z, and some heights. They may overlap.
    pub carved: Vec<(IVec2, Range<i32>)>,
    pub props: Vec<Prop>,
    /// The lowest cell that is shaped or has none above it, were there no caves.
    pub bottom: i32,
    /// Everything from here up is air.
    pub top: i32,
}

fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| IVec2::new(index % side, index / side))
}

fn index(corner: IVec2) -> usize {
    (corner.x + 1 + (corner.y + 1) * READ) as usize
}

/// The indices of the four corners of a line of cells, ordered by x and then z.
fn around(line: IVec2) -> [usize; 4] {
    [[0, 0], [1, 0], [0, 1], [1, 1]].map(|step| index(line + IVec2::from(step)))
}

impl Column {
    pub(super) fn new(land: &Land, models: &Models, position: ColumnPos) -> Self {
        let min = position.chunk(0).origin().to_ivec3().xz();
        let max = min + (CHUNK_SIZE - 1);
        let survey = land.survey(min - (REACH + FOOTING), max + (REACH + FOOTING));
        let props = scenery::props(&survey, land.plant_sites, models, [min, max]);
        let mut places: Vec<Place> = square(READ).map(|at| survey.place((min + at - 1).as_dvec2())).collect();
        props.iter().for_each(|&prop| level_under(prop, min, &mut places));

        let ground =
            Ground::faceted(position, |x, z| places[index(IVec2::new(x as i32, z as i32) - min)].height);
        let surfaces: Vec<_> = square(CHUNK_SIZE).map(|line| ground.surface(line.x, line.y)).collect();
        let hollows: Vec<_> = places.iter().map(Hollows::new).collect();
        let crowns = props.iter().map(|prop| prop.foot.y + prop.model(models).height);
        Self {
            posts: places.iter().map(Post::new).collect(),
            carved: carved(&hollows, &surfaces),
            bottom: surfaces.iter().map(|surface| surface.start - 1).min().unwrap_or(0),
            top: surfaces.iter().map(|surface| surface.end).chain(crowns).fold(0, i32::max),
            ground,
            surfaces,
            hollows,
            props,
        }
    }

    /// The heights between which daylight ends. It falls into the caves that break the surface.
    pub(super) fn skyline(&self) -> RangeInclusive<i32> {
        let is_open = |(line, span): &(IVec2, Range<i32>)| span.end >= self.surface(*line).start;
        let open_lines = self.carved.chunk_by(|a, b| a.0 == b.0).filter(|spans| spans.iter().any(is_open));
        let floors = open_lines.flatten().map(|(_, span)| span.start - 1);
        floors.fold(self.bottom.max(-1), i32::min)..=self.top - 1
    }

    pub(super) fn surface(&self, line: IVec2) -> &Range<i32> {
        &self.surfaces[(line.x + CHUNK_SIZE * line.y) as usize]
    }

    pub(super) fn posts(&self, line: IVec2) -> [Post; 4] {
        around(line).map(|corner| self.posts[corner])
    }

    /// The values at a cell's corners, with the caves taken out of the ground.
    pub(super) fn depths(&self, line: IVec2, y: i32) -> [f64; 8] {
        let (depths, posts) = (self.ground.depths([line.x, y, line.y]), around(line));
        std::array::from_fn(|corner| {
            let hollows = &self.hollows[posts[corner & 1 | corner >> 1 & 2]];
            depths[corner].min(hollows.rock_at(y + (corner >> 1 & 1) as i32))
        })
    }
}

fn level_under(prop: Prop, min: IVec2, places: &mut [Place]) {
    for step in square(2 * FOOTING + 1).map(|at| at - FOOTING) {
        let corner = prop.foot.xz() + step - min;
        if corner.min_element() >= -1 && corner.max_element() < READ - 1 {
            let place = &mut places[index(corner)];
            place.height = prop.levelled(step, place.height);
        }
    }
}

fn carved(hollows: &[Hollows], surfaces: &[Range<i32>]) -> Vec<(IVec2, Range<i32>)> {
    let mut carved: Vec<(IVec2, Range<i32>)> = Vec::new();
    for (line, surface) in square(CHUNK_SIZE).zip(surfaces) {
        let spans = around(line).into_iter().flat_map(|corner| hollows[corner].spans());
        for span in spans.map(|span| span.start..span.end.min(surface.end)).filter(|span| !span.is_empty()) {
            match carved.last_mut() {
                Some((at, last)) if *at == line && last.start <= span.end && span.start <= last.end => {
                    *last = last.start.min(span.start)..last.end.max(span.end);
                }
                _ => carved.push((line, span)),
            }
        }
    }
    carved
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each column near the spawn, with its lowest x and z.
    fn columns(land: &Land, models: &Models) -> impl Iterator<Item = (IVec2, Column)> {
        let positions = square(12).map(|at| at - IVec2::new(6, 8));
        positions.map(|at| (at * CHUNK_SIZE, Column::new(land, models, ColumnPos::new(at.x, at.y))))
    }

    #[test]
    fn neighbours_agree_on_every_corner_of_their_border() {
        let columns: Vec<_> = columns(&Land::new(1), &Models::new()).collect();
        let pairs = |apart: usize| columns.iter().zip(&columns[apart..]);
        // The bit of a corner's index that steps across the border.
        for (step, bit, pairs) in [(IVec2::X, 1, pairs(1)), (IVec2::Y, 4, pairs(12))] {
            for ((min, near), (_, far)) in pairs.filter(|(a, b)| b.0 - a.0 == step * CHUNK_SIZE) {
                for line in (0..CHUNK_SIZE).map(|along| (1 - step) * along) {
                    for y in -60..110 {
                        let last = near.depths(line + step * (CHUNK_SIZE - 1), y);
                        assert_eq!(last[bit], far.depths(line, y)[0], "{min} {line} {y}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_column_knows_every_prop_that_reaches_into_it() {
        let (land, models) = (Land::new(1), Models::new());
        for (min, column) in columns(&land, &models) {
            let reaches = |prop: &&Prop| {
                let mut cells =
                    prop.model(&models).body.iter().map(|(step, _)| (prop.foot + step).xz() - min);
                cells.any(|cell| cell.min_element() >= 0 && cell.max_element() < CHUNK_SIZE)
            };
            let feet =
                |props: &[Prop]| props.iter().filter(reaches).map(|prop| prop.foot).collect::<Vec<_>>();
            let survey = land.survey(min - 40, min + 72);
            let around = scenery::props(&survey, land.plant_sites, &models, [min - 24, min + 56]);
            assert_eq!(feet(&column.props), feet(&around), "{min}");
        }
    }
}
