//! The TOML file of one prop. docs/playing/props.md describes it.

use serde::Deserialize;
use tetravox_chunk::internal::{MaterialsPropExt, PropEntry};
use tetravox_chunk::{Collision, Grid, Joins, Lettering, Material, Materials, Mount, PropDef, PropState};
use toml::Spanned;

use super::script;
use crate::manifest::{Levels, ManifestError, byte_or_too_large};

/// Reads the model with a name, and gives its blocks in a list's materials.
type NamedModels<'a> = &'a dyn Fn(&str, &mut Materials) -> Result<Grid, String>;
type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropFile {
    #[serde(default)]
    tags: Vec<String>,
    resolution: Option<Spanned<i64>>,
    size: Option<Spanned<[i64; 3]>>,
    material: Option<Text>,
    mount: Option<Text>,
    collision: Option<Text>,
    #[serde(default)]
    usable: bool,
    #[serde(default)]
    seamless: bool,
    joins: Option<String>,
    #[serde(default)]
    spans: bool,
    arm: Option<Text>,
    text: Option<TextRoom>,
    model: Option<Text>,
    build: Option<Text>,
    light: Option<Levels>,
    #[serde(default)]
    state: Vec<StateTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StateTable {
    name: String,
    model: Option<Text>,
    build: Option<Text>,
    light: Option<Levels>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TextRoom {
    corner: [f32; 3],
    size: [f32; 2],
    ink: Text,
}

const MOUNTS: &[(&str, Mount)] =
    &[("floor", Mount::Floor), ("wall", Mount::Wall), ("surface", Mount::Surface), ("free", Mount::Free)];
const COLLISIONS: &[(&str, Collision)] =
    &[("solid", Collision::Solid), ("passable", Collision::Passable), ("climbable", Collision::Climbable)];

/// The valid prop that a file describes. Its plain colours and its models' materials are added to the list.
pub(super) fn define(
    name: &str,
    text: &str,
    materials: &mut Materials,
    models: NamedModels<'_>,
) -> Result<PropEntry, ManifestError> {
    let file: PropFile = toml::from_str(text).map_err(ManifestError::from_toml)?;
    let mut read = |model: &Option<Text>| {
        let read = |model: &Text| {
            models(model.get_ref(), materials)
                .map_err(|cause| ManifestError::at(model, format!("{model}: {cause}")))
        };
        model.as_ref().map(read).transpose()
    };
    let shared_model = read(&file.model)?;
    let own_models = file.state.iter().map(|state| read(&state.model)).collect::<Result<Vec<_>, _>>()?;
    let models = Vec::from_iter(shared_model.iter().chain(own_models.iter().flatten()));
    let (resolution, blank) = file.blank_grid(name, &models)?;

    // Each state goes on from what the top of the file builds.
    let mut built =
        |mut state: PropState, model: Option<&Grid>, build: &Option<Text>, light: Option<Levels>| {
            if let Some(model) = model {
                let margin = (blank.size().as_ivec3() - model.size().as_ivec3()).with_y(0) / 2;
                state.grid.paste(margin, model);
            }
            state.light = light.map_or(state.light, |levels| levels.0);
            build.iter().try_for_each(|build| script::run(build, text, resolution, &mut state, materials))?;
            Ok::<_, ManifestError>(state)
        };
    let empty = PropState::new("default", blank.clone());
    let arm = file.arm.as_ref().map(|_| built(empty.clone(), None, &file.arm, None)).transpose()?;
    if let Some(script) = file.arm.as_ref().filter(|_| arm.iter().any(|arm| !arm.sheets.is_empty())) {
        return Err(ManifestError::at(script, "an arm is made of blocks, and can have no sheets"));
    }
    let shared = built(empty, shared_model.as_ref(), &file.build, file.light)?;
    let mut states = Vec::new();
    // One more than a prop may have is enough for the check to refuse it.
    for (table, model) in file.state.iter().zip(&own_models).take(17) {
        let mut start = shared.clone();
        start.name = table.name.clone();
        states.push(built(start, model.as_ref(), &table.build, table.light)?);
    }
    states.extend(states.is_empty().then_some(shared));

    let mut definition = PropDef::new(name, resolution, states[0].grid.clone());
    let fallback = states.iter().flat_map(|state| &state.sheets).map(|sheet| sheet.material).next();
    let own = Some(definition.material).filter(|own| !own.is_air()).or(fallback).unwrap_or_default();
    definition.material = file.material.as_ref().map_or(Ok(own), |name| material(name, materials))?;
    definition.takes_material = file.material.is_some();
    definition.mount = choice(&file.mount, MOUNTS)?;
    definition.collision = choice(&file.collision, COLLISIONS)?;
    (definition.usable, definition.seamless) = (file.usable, file.seamless);
    if file.joins.is_some() || arm.is_some() {
        let mut joins = Joins::new(file.joins.unwrap_or_else(|| name.into()), arm.map(|arm| arm.grid));
        joins.spans = file.spans;
        definition.joins = Some(joins);
    }
    if let Some(TextRoom { corner, size, ink }) = file.text {
        definition.lettering = Some(Lettering::new(corner, size, material(&ink, materials)?));
    }
    (definition.states, definition.tags) = (states, file.tags);
    materials.checked_prop(definition).map_err(ManifestError::anywhere)
}

impl PropFile {
    /// The resolution, and a grid of air that is as large as the prop. Unless the file says otherwise, its models
    /// are shrunk into one block.
    fn blank_grid(&self, name: &str, models: &[&Grid]) -> Result<(u8, Grid), ManifestError> {
        let extent = models.iter().map(|model| model.size()).reduce(|a, b| a.max(b));
        let fitting = extent.map_or(PropDef::MAX_RESOLUTION.into(), |extent| extent.max_element().into());
        let resolution = self.resolution.as_ref().map_or(fitting, |resolution| *resolution.get_ref());
        let side = u32::from(byte_or_too_large(resolution));
        let needed = extent.unwrap_or_default().to_array().map(|cells| cells.div_ceil(side.max(1)).max(1));
        let given =
            self.size.as_ref().map(|size| size.get_ref().map(|blocks| byte_or_too_large(blocks).into()));
        let blocks = [0, 1, 2].map(|axis| given.unwrap_or(needed)[axis].max(needed[axis]));
        let blank = Grid::new(blocks.map(|blocks| blocks.saturating_mul(side)));
        PropDef::check_size(resolution, blank.size().max_element()).map_err(|rule| ManifestError {
            offset: self
                .resolution
                .as_ref()
                .map(|resolution| resolution.span().start)
                .filter(|_| given.is_none()),
            cause: format!("prop {name:?}: {rule}"),
        })?;
        Ok((side as u8, blank))
    }
}

fn material(name: &Text, materials: &mut Materials) -> Result<Material, ManifestError> {
    materials.resolve(name.get_ref()).map_err(|error| ManifestError::at(name, error))
}

/// The first choice is the default.
fn choice<T: Copy>(word: &Option<Text>, choices: &[(&str, T)]) -> Result<T, ManifestError> {
    let Some(word) = word else { return Ok(choices[0].1) };
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.get_ref()));
    found.map(|&(_, chosen)| chosen).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|choice| choice.0)).join(", ");
        ManifestError::at(word, format!("{:?} is not one of {names}", word.get_ref()))
    })
}
