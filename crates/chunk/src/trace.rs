//! Ray casting: voxel traversal (the 3D DDA of Amanatides and Woo) that skips uniform bricks and chunks, with an
//! exact intersection in each shaped cell.

use std::borrow::Borrow;

use tetravox_shape::internal::SolidRayExt;

use glam::{DVec2, DVec3, IVec3};

use crate::internal::{ChunkExt, PropHits};
use crate::{Block, CellPos, Chunk, ChunkPos, Material, Materials, Side};

/// A half-line in the world, in blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: DVec3,
    direction: DVec3,
}

/// A place where a ray passes from one material into another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// The cell that the ray is in just past the crossing, or that of the prop that it meets.
    pub cell: CellPos,
    /// That cell's block.
    pub block: Block,
    /// How far along the ray the crossing lies, in blocks.
    pub distance: f64,
    /// The surface's unit normal, facing the ray. A ray that starts inside a material crosses into it at distance
    /// 0, with its own direction reversed as the normal.
    pub normal: DVec3,
    /// The material that the ray leaves.
    pub from: Material,
    /// The material that the ray enters.
    pub into: Material,
    /// On a prop, which texture shows there, and the place on it in blocks.
    pub(crate) prop_texel: Option<(Side, DVec2)>,
}

/// The props that a ray meets, with the list that defines them.
type Props<'a> = Option<(&'a Materials, PropHits)>;

/// A cell that the ray is in for less than this has only been touched at an edge or a corner.
const EPSILON: f64 = 1e-9;
/// An offset too small to see, but many times the rounding error at the edge of the world.
pub(crate) const NUDGE: f64 = 1e-5;
/// How far before and after an edge to look for the surface that meets it.
const PROBE_DISTANCE: f64 = 1e-2;
/// Offsets that lie in no plane of a shape, so that a ray moved by one passes no edge exactly.
const NUDGE_DIRECTIONS: [DVec3; 2] = [DVec3::new(0.71, 0.43, 0.13), DVec3::new(-0.71, -0.43, -0.13)];

impl Ray {
    /// A ray along a direction of any length. `None` when the direction is zero or not finite, or the
    /// origin is outside the world.
    pub fn new(origin: impl Into<DVec3>, direction: impl Into<DVec3>) -> Option<Self> {
        let (origin, direction): (DVec3, DVec3) = (origin.into(), direction.into());
        // Scaling first keeps very long and very short directions from overflowing.
        let direction = (direction / direction.abs().max_element()).try_normalize()?;
        (origin.is_finite() && CellPos::containing(origin).is_in_world())
            .then_some(Self { origin, direction })
    }

    /// Where the ray starts.
    pub fn origin(self) -> DVec3 {
        self.origin
    }

    /// Like [`new`](Self::new), but keeps a direction that has unit length to the last bit.
    pub(crate) fn with_unit_direction(origin: DVec3, direction: DVec3) -> Option<Self> {
        let ray = Self::new(origin, direction)?;
        Some(if ray.direction.abs_diff_eq(direction, 1e-14) { Self { origin, direction } } else { ray })
    }

    /// The direction, of unit length.
    pub fn direction(self) -> DVec3 {
        self.direction
    }

    /// The point at a distance along the ray.
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Calls `stops` for each crossing within `reach` in order, and returns the first for which it is true. The
    /// ray ends at the edge of the world. It passes through props, which only a world's rays meet.
    ///
    /// # Errors
    /// The first that `chunk_at` returns.
    pub fn trace<C: Borrow<Chunk>, E>(
        self,
        reach: f64,
        chunk_at: impl FnMut(ChunkPos) -> Result<C, E>,
        stops: impl FnMut(&Crossing) -> bool,
    ) -> Result<Option<Crossing>, E> {
        self.first_stop(None, reach, chunk_at, stops)
    }

    fn first_stop<C: Borrow<Chunk>, E>(
        self,
        props: Props<'_>,
        reach: f64,
        mut chunk_at: impl FnMut(ChunkPos) -> Result<C, E>,
        mut stops: impl FnMut(&Crossing) -> bool,
    ) -> Result<Option<Crossing>, E> {
        let mut found = None;
        self.traverse(props, reach, &mut chunk_at, |chunk_at, crossing| {
            found = Some(self.on_exposed_face(crossing, chunk_at)).filter(|crossing| stops(crossing));
            found.is_some()
        })?;
        Ok(found)
    }

    /// A ray through the very edge of a block enters by two faces at once, and [`traverse`](Self::traverse) may
    /// report one that a neighbour covers. This gives the face that a ray nudged to one side hits instead.
    fn on_exposed_face<C: Borrow<Chunk>, E>(
        self,
        crossing: Crossing,
        chunk_at: &mut impl FnMut(ChunkPos) -> Result<C, E>,
    ) -> Crossing {
        let point = self.origin - crossing.cell.corner() + self.direction * crossing.distance;
        let is_on_wall =
            point.min(1.0 - point).cmplt(DVec3::splat(NUDGE)) & self.direction.cmpne(DVec3::ZERO);
        let is_through_wall = (is_on_wall & crossing.normal.abs().cmpeq(DVec3::ONE)).any();
        let may_be_on_edge = is_on_wall.bitmask().count_ones() > 1 || crossing.block.is_shaped();
        if !may_be_on_edge || !is_through_wall || crossing.prop_texel.is_some() || crossing.distance < EPSILON
        {
            return crossing;
        }
        let along_face = self.direction.reject_from_normalized(crossing.normal);
        let before_face = point + along_face * PROBE_DISTANCE + crossing.normal * NUDGE;
        let neighbour = crossing.cell + before_face.floor().as_ivec3();
        let Ok(chunk) = chunk_at(neighbour.chunk()) else { return crossing };
        if crossing.from == chunk.borrow().get(neighbour.local()).material_at(before_face.fract_gl()) {
            return crossing;
        }
        let is_same_kind = |other: &Crossing| other.distance > 0.0 && other.from == crossing.from;
        let beside = NUDGE_DIRECTIONS.into_iter().find_map(|offset| {
            let origin = self.at(crossing.distance - PROBE_DISTANCE) + offset * NUDGE;
            Self { origin, ..self }
                .traverse(None, 2.0 * PROBE_DISTANCE, chunk_at, |_, other| is_same_kind(&other))
                .ok()?
        });
        beside.map_or(crossing, |beside| Crossing { distance: crossing.distance, ..beside })
    }

    /// Visits each crossing in order, until `stops` returns true.
    fn traverse<C: Borrow<Chunk>, E, F: FnMut(ChunkPos) -> Result<C, E>>(
        self,
        props: Props<'_>,
        reach: f64,
        chunk_at: &mut F,
        mut stops: impl FnMut(&mut F, Crossing) -> bool,
    ) -> Result<Option<Crossing>, E> {
        let mut dda = Dda::new(self);
        let mut medium = Material::AIR;
        while dda.distance <= reach && dda.cell.is_in_world() {
            let position = dda.cell.chunk();
            let chunk = chunk_at(position)?;
            let chunk = chunk.borrow();
            while dda.distance <= reach && dda.cell.chunk() == position {
                let Dda { cell, distance, normal, .. } = dda;
                let block = chunk.get(cell.local());
                dda.leave(if block.is_shaped() { 1 } else { chunk.uniform_side(cell.local()) });
                if dda.distance - distance < EPSILON || !block.is_shaped() && block.material() == medium {
                    continue;
                }
                let passage = block.solid().passage(
                    self.origin - cell.corner(),
                    self.direction,
                    distance..dda.distance,
                );
                let mut in_shape = passage.starts_inside();
                let inner = passage.crossings().iter().map(|point| (point.distance, point.normal));
                let mut on_props = match props.filter(|_| block.is_shaped()) {
                    Some(props) => self.prop_crossings(props, cell, distance..dda.distance, chunk, chunk_at),
                    None => Vec::new(),
                };
                // The last surface is the cell's far wall, which only brings out the props' crossings before it.
                let surfaces = [(distance, normal)].into_iter().chain(inner);
                for (distance, normal) in
                    surfaces.chain((!on_props.is_empty()).then_some((f64::INFINITY, normal)))
                {
                    while let Some(crossing) = on_props.pop_if(|next| next.distance < distance - EPSILON) {
                        if crossing.distance <= reach && stops(chunk_at, crossing) {
                            return Ok(Some(crossing));
                        }
                    }
                    if distance.is_infinite() {
                        break;
                    }
                    let into = if in_shape { block.material() } else { block.fill() };
                    let crossing =
                        Crossing { cell, block, distance, normal, from: medium, into, prop_texel: None };
                    if into != medium && distance <= reach && stops(chunk_at, crossing) {
                        return Ok(Some(crossing));
                    }
                    (medium, in_shape) = (into, !in_shape);
                }
            }
        }
        Ok(None)
    }
}

/// Engine-internal methods of [`Ray`].
#[easy_ext::ext(RayExt)]
#[doc(hidden)]
pub impl Ray {
    /// Like [`trace`](Ray::trace), and meets some of the props of a list too.
    ///
    /// # Errors
    /// The first that `chunk_at` returns for a chunk that the ray comes to.
    fn trace_with_props<C: Borrow<Chunk>, E>(
        self,
        props: (&Materials, PropHits),
        reach: f64,
        chunk_at: impl FnMut(ChunkPos) -> Result<C, E>,
        stops: impl FnMut(&Crossing) -> bool,
    ) -> Result<Option<Crossing>, E> {
        self.first_stop(Some(props), reach, chunk_at, stops)
    }
}

/// Engine-internal methods of [`Crossing`].
#[easy_ext::ext(CrossingExt)]
#[doc(hidden)]
pub impl Crossing {
    /// On a prop, which texture shows there, and the place on it in blocks.
    fn prop_texel(&self) -> Option<(Side, DVec2)> {
        self.prop_texel
    }
}

/// The state of the DDA.
#[derive(Clone, Copy)]
struct Dda {
    ray: Ray,
    /// The distance that the ray goes for each block along an axis, with its sign.
    inverse_direction: DVec3,
    /// 1 on the axes along which the ray goes in the positive direction, and 0 on the others.
    is_positive: IVec3,
    cell: CellPos,
    /// Where the ray entered the cell, and through which face.
    distance: f64,
    normal: DVec3,
}

impl Dda {
    fn new(ray: Ray) -> Self {
        Self {
            ray,
            inverse_direction: ray.direction.recip(),
            is_positive: IVec3::from(ray.direction.cmpgt(DVec3::ZERO)),
            cell: CellPos::containing(ray.origin),
            distance: 0.0,
            normal: -ray.direction,
        }
    }

    /// Moves on to the first cell past the aligned cube, `side` cells wide, that holds the current one.
    #[inline]
    fn leave(&mut self, side: i32) {
        let mut cell = self.cell.to_ivec3();
        let low = cell & -side;
        let walls = low + self.is_positive * side;
        let distances = (walls.as_dvec3() - self.ray.origin) * self.inverse_direction;
        let distances = DVec3::select(self.inverse_direction.is_finite_mask(), distances, DVec3::INFINITY);
        let axis = distances.min_position();
        self.distance = distances[axis].max(self.distance);
        if side > 1 {
            // Rounding must never move the traversal backwards.
            let reached = self.ray.at(self.distance).floor().as_ivec3().clamp(low, low + side - 1);
            cell = IVec3::select(self.is_positive.cmpgt(IVec3::ZERO), reached.max(cell), reached.min(cell));
        }
        cell[axis] = walls[axis] + self.is_positive[axis] - 1;
        self.cell = cell.into();
        self.normal = DVec3::ZERO;
        self.normal[axis] = f64::from(1 - 2 * self.is_positive[axis]);
    }
}
