use std::collections::{HashMap, HashSet};

use tetravox_chunk::{Collision, Material, Materials};
use tetravox_shape::Face;

use super::*;

const KINDS: [Kind; 6] = [Kind::House, Kind::Hall, Kind::Tower, Kind::Well, Kind::Field, Kind::Ruin];
const STYLES: [Style; 4] = [Style::Timber, Style::Stone, Style::Log, Style::Adobe];

fn beside(cell: IVec3) -> [IVec3; 6] {
    Face::ALL.map(|face| cell + face.normal())
}

fn touches(space: &HashSet<IVec3>, cells: Vec<IVec3>) -> bool {
    cells.into_iter().flat_map(beside).any(|cell| space.contains(&cell))
}

struct Building<'a> {
    label: String,
    kind: Kind,
    materials: &'a Materials,
    blocks: HashMap<IVec3, Block>,
}

impl Building<'_> {
    /// What a cell holds, with the ground around the building.
    fn get(&self, cell: IVec3) -> Block {
        let ground = || self.materials.find("sand").filter(|_| cell.y < 0).unwrap_or(Material::AIR).into();
        self.blocks.get(&cell).copied().unwrap_or_else(ground)
    }

    fn name(&self, cell: IVec3) -> &str {
        let block = self.get(cell);
        block.prop().map_or(self.materials.name(block.material()), |placed| {
            &self.materials.prop_definition(placed.prop()).name
        })
    }

    fn find(&self, name: &str) -> Vec<IVec3> {
        self.blocks.keys().copied().filter(|&cell| self.name(cell) == name).collect()
    }

    /// The cells that pass a test and are joined to the lane by others that do.
    fn flood(&self, passes: impl Fn(IVec3) -> bool) -> HashSet<IVec3> {
        let reach = self.kind.radius() + 1;
        let top = self.blocks.keys().map(|cell| cell.y + 1).max().unwrap();
        let (mut found, mut frontier) = (HashSet::new(), vec![IVec3::new(0, 0, reach)]);
        while let Some(cell) = frontier.pop() {
            if cell.x.abs().max(cell.z.abs()) <= reach && cell.y <= top && passes(cell) && found.insert(cell)
            {
                frontier.extend(beside(cell));
            }
        }
        found
    }

    fn outdoors(&self) -> HashSet<IVec3> {
        self.flood(|cell| self.get(cell).is_air())
    }

    /// Where a walker's feet can get to: through doors, up ladders and steps, and over nothing higher than a block.
    fn walkable(&self) -> HashSet<IVec3> {
        let is_clear = |cell| match self.get(cell).prop() {
            Some(placed) => {
                self.materials.prop_definition(placed.prop()).collision != Collision::Solid
                    || ["door", "glazed_door", "gate", "rug"].contains(&self.name(cell))
            }
            None => self.get(cell).is_air(),
        };
        let is_held = |cell: IVec3| {
            let is_floor = |depth| self.get(cell - IVec3::Y * depth).solid().volume() > 0;
            is_floor(1) || is_floor(2) || self.name(cell - IVec3::Y) == "ladder"
        };
        self.flood(|cell| is_clear(cell) && is_clear(cell + IVec3::Y) && is_held(cell))
    }
}

fn check(kinds: &[Kind], seeds: u64, mut test: impl FnMut(&Building)) {
    let mut materials = tetravox_materials::builtin();
    let kit = Kit::bind(&mut materials).unwrap();
    for (&kind, seed) in kinds.iter().flat_map(|kind| (0..seeds).map(move |seed| (kind, seed))) {
        let style = STYLES[seed as usize % 4];
        let label = format!("{kind:?} in {style:?}, seed {seed}");
        let list = build(kind, style, &kit, &mut Rng::new(seed));
        let blocks = HashMap::from_iter(list.iter().copied());
        assert_eq!(blocks.len(), list.len(), "{label} lists a cell twice");
        test(&Building { label, kind, materials: &materials, blocks });
    }
}

#[test]
fn blocks_keep_to_their_bounds_and_props_are_whole() {
    check(&KINDS, 200, |building @ Building { label, kind, materials, blocks }| {
        for (&cell, &block) in blocks {
            let is_inside = cell.x.abs().max(cell.z.abs()) <= kind.radius() && (-6..30).contains(&cell.y);
            assert!(is_inside && (cell.y < 0 || !block.is_air()), "{label}: {block:?} at {cell}");
            for (other, part) in materials.prop_cells(cell, block) {
                assert_eq!(
                    building.get(other.to_ivec3()),
                    part,
                    "{label}: {} at {cell}",
                    building.name(cell)
                );
            }
        }
    });
}

#[test]
fn water_and_cellars_are_lined_so_that_nothing_flows_or_falls() {
    check(&[Kind::Well, Kind::Field, Kind::Ruin], 20, |building| {
        for cell in [building.find("water"), building.find("air")].concat() {
            let mut below_ground = beside(cell).into_iter().filter(|other| other.y < 0);
            assert!(below_ground.all(|other| building.blocks.contains_key(&other)), "{}", building.label);
        }
    });
}

#[test]
fn houses_differ() {
    let mut outlines = HashSet::new();
    check(&[Kind::House], 100, |house| {
        let walls = house.blocks.iter().filter(|(cell, block)| cell.y > 0 && block.prop().is_none());
        let mut cells = Vec::from_iter(walls.map(|(cell, _)| cell.to_array()));
        cells.sort_unstable();
        outlines.insert(cells);
    });
    assert!(outlines.len() >= 95, "only {} outlines", outlines.len());
}

#[test]
fn a_house_is_furnished_and_closed_to_the_weather() {
    check(&[Kind::House], 200, |house| {
        let outdoors = house.outdoors();
        for cells in ["bed", "fireplace"].map(|name| house.find(name)) {
            assert!(!cells.is_empty() && !touches(&outdoors, cells), "{}", house.label);
        }
    });
}

#[test]
fn a_lamp_shows_from_outside() {
    check(&[Kind::House, Kind::Hall, Kind::Tower], 40, |building| {
        assert!(touches(&building.outdoors(), building.find("lamp")), "{}", building.label);
    });
}

#[test]
fn a_walker_from_the_lane_reaches_the_highest_bed_chest_and_ladder() {
    check(&[Kind::House, Kind::Hall, Kind::Tower, Kind::Ruin], 100, |building| {
        let walkable = building.walkable();
        for name in ["bed", "chest", "ladder"] {
            let mut goals = building.find(name);
            let Some(top) = goals.iter().map(|cell| cell.y).max() else { continue };
            goals.retain(|cell| cell.y == top);
            assert!(touches(&walkable, goals), "{}: {name}", building.label);
        }
    });
}

#[test]
fn an_unbound_kit_does_not_panic() {
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (0..20).map(move |seed| (kind, seed))) {
        build(kind, STYLES[seed % 4], &Kit::default(), &mut Rng::new(seed as u64));
    }
}
