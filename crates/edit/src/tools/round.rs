//! Balls, domes and cones.

use glam::{DVec2, DVec3, FloatExt, IVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use tetravox_chunk::{CellPos, Region};
use tetravox_fit::internal::folded;
use tetravox_shape::{Extent, Face, Polygon, QUARTERS, Shape, Solid};

use super::extents::extent;
use super::layer::Layer;

/// The wall of a shell, in blocks. With less, one cell could need both its surfaces.
const WALL: f64 = 1.5;
/// How smooth a small one comes out depends on where its surface passes the corners of cells. So each of these is
/// tried as an amount to shrink it by, in blocks, if it is no larger than so many cells.
const INSETS: [f64; 6] = [0.0, 0.06, 0.12, 0.17, 0.24, -0.1];
const LARGEST_TUNED: i64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Sphere,
    Dome,
    Cone,
}

#[derive(Clone, Copy)]
pub(crate) struct Round {
    kind: Kind,
    region: Region,
    /// Of a ball, or of the base of the others.
    centre: DVec3,
    /// From the centre to the sides of the region.
    radii: DVec3,
    inset: f64,
}

impl Round {
    pub(crate) fn new(kind: Kind, region: Region) -> Self {
        let (size, is_ball) = (region.size(), kind == Kind::Sphere);
        let radii = size.as_dvec3() * DVec3::new(0.5, if is_ball { 0.5 } else { 1.0 }, 0.5);
        let centre = region.min().corner() + if is_ball { radii } else { radii.with_y(0.0) };
        let plain = Self { kind, region, centre, radii, inset: 0.0 };
        let is_tuned = size.min_element() > 2 && size.max_element() <= LARGEST_TUNED;
        // A cone is mostly surface, so it would lose too much, and its rim would leave its box.
        let is_small = |inset: &f64| kind != Kind::Cone || (0.0..0.1).contains(inset);
        let tried = INSETS
            .into_iter()
            .filter(|inset| is_tuned && is_small(inset))
            .map(|inset| Self { inset, ..plain });
        tried.min_by_key(Self::roughness).unwrap_or(plain)
    }

    /// The solids in a part of its region, or those of its cavity. A later one for a cell counts.
    pub(crate) fn solids(self, part: Region, layer: Layer) -> impl Iterator<Item = (CellPos, Solid)> {
        let density = move |corner: IVec3| self.depth(corner.as_dvec3()) - layer.wall() * WALL;
        let spire = self.spire().filter(move |&(cell, _)| layer == Layer::Outside && part.contains(cell));
        folded(part, density, |_| false).chain(spire)
    }

    /// The mean square of the angle between its faces and the true surface, in square degrees, over one quarter.
    fn roughness(&self) -> u32 {
        let middle =
            (self.region.size().as_ivec3() / 2) * IVec3::new(1, (self.kind == Kind::Sphere).into(), 1);
        let quarter = Region::new(self.region.min() + middle, self.region.max());
        let solids = FxHashMap::from_iter(self.solids(quarter, Layer::Outside));
        let (mut sum, mut area) = (0.0, 0.0);
        for (cell, solid) in quarter.cells().filter_map(|cell| Some((cell, *solids.get(&cell)?))) {
            let is_hidden = |face: Face| {
                let (next, own) = (cell + face.normal(), solid.section(face));
                !face.is_positive() && !quarter.contains(next)
                    || solids.get(&next).is_some_and(|next| next.section(face.opposite()).covers(own))
            };
            if solid == Solid::CUBE && Face::ALL.into_iter().all(is_hidden) {
                continue;
            }
            for polygon in solid.polygons().filter(|polygon| !polygon.face().is_some_and(is_hidden)) {
                sum += polygon.area() * self.misalignment(cell, polygon).powi(2);
                area += polygon.area();
            }
        }
        (sum / area) as u32
    }

    fn misalignment(&self, cell: CellPos, polygon: Polygon) -> f64 {
        let middle = polygon.vertices().sum::<IVec3>().as_dvec3()
            / f64::from(QUARTERS)
            / polygon.vertices().len() as f64;
        let fall = |axis: DVec3| {
            self.depth(cell.corner() + middle - axis / 8.0) - self.depth(cell.corner() + middle + axis / 8.0)
        };
        polygon
            .normal()
            .dot(DVec3::from(DVec3::AXES.map(fall)).normalize_or_zero())
            .clamp(-1.0, 1.0)
            .acos()
            .to_degrees()
    }

    /// About how far inside a point is. Below its base, it is as on it.
    fn depth(&self, point: DVec3) -> f64 {
        let from_centre = point - self.centre;
        let from_base = from_centre.abs().with_y(from_centre.y.max(0.0));
        match self.kind {
            Kind::Sphere => ellipsoid(from_centre, self.radii) - self.inset,
            Kind::Dome => ellipsoid(from_base, self.radii) - self.inset,
            Kind::Cone => self.cone(from_base),
        }
    }

    /// One with a [`spire`](Self::spire) grows square towards that.
    fn cone(&self, from_base: DVec3) -> f64 {
        let (radii, spire) = (self.radii, f64::from(self.spire_layers()));
        let (base, top) = (radii.xz(), if spire > 0.0 { DVec2::ONE } else { DVec2::ZERO });
        let shrinking = (base - top) / (radii.y - spire).max(1.0);
        let (narrow, section) = (base.min_position(), base - shrinking * from_base.y);
        let radius = section[narrow];
        let aside = from_base.xz()
            / if spire > 0.0 { section.max(top) / radius.max(1.0) } else { base / base[narrow] };
        let from_tip = ((radius - 1.0) / 1.5).clamp(0.0, 1.0);
        let distance = aside.max_element().lerp(aside.length(), if spire > 0.0 { from_tip } else { 1.0 });
        (radius - distance) / DVec2::new(shrinking[narrow], 1.0).length() - self.inset * from_tip
    }

    /// How many layers of a steep cone are under two cells wide. An odd width has its tip cut off instead.
    fn spire_layers(&self) -> i32 {
        let (size, radii) = (self.region.size(), self.radii);
        let has_tip = self.kind == Kind::Cone
            && size.x % 2 == 0
            && size.z % 2 == 0
            && radii.y > radii.xz().max_element();
        if has_tip { (radii.y / radii.xz().min_element()).round() as i32 } else { 0 }
    }

    /// The tip of a steep cone is thinner than a cell, where no fold can follow it. It becomes a square pyramid.
    fn spire(self) -> impl Iterator<Item = (CellPos, Solid)> {
        let (size, layers) = (self.region.size().as_ivec3(), self.spire_layers());
        let tip = self.region.min() + (size / 2).with_y(size.y);
        let quarters = move |depth: i32| ((4 * depth + layers - 1) / layers) as u8;
        (0..layers).flat_map(move |depth| {
            let (top, base) = (quarters(depth), quarters(depth + 1));
            [[0, 0], [-1, 0], [-1, -1], [0, -1]].into_iter().enumerate().map(move |(corner, [x, z])| {
                let post = Shape::new([extent(base, 0, x < 0), Extent::FULL, extent(base, 0, z < 0)]);
                let solid =
                    Solid::hip(Face::PosY, extent(top, base - top, false), corner).unwrap_or(post.into());
                (tip + IVec3::new(x, -1 - depth, z), solid)
            })
        })
    }
}

fn ellipsoid(from_middle: DVec3, radii: DVec3) -> f64 {
    if radii == DVec3::splat(radii.x) {
        return radii.x - from_middle.length();
    }
    let share = from_middle / radii;
    let steepness = (share / radii).length();
    if steepness > 0.0 { (1.0 - share.length()) * share.length() / steepness } else { radii.min_element() }
}
