//! The traits that programs rely on. The compiler checks these.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;

use tetravox::{
    app, cameras, chunk, console, edit, fit, formats, geometry, input, light, materials, mesh, physics,
    render, scene, shape, store, terrain, world,
};

macro_rules! all_are {
    ([$($bounds:tt)*] $($type:ty),* $(,)?) => {
        const _: () = {
            const fn check<T: $($bounds)* + 'static>() {}
            $(check::<$type>();)*
        };
    };
}

all_are! { [Copy + Eq + Hash + Debug + Send + Sync]
    shape::Shape, shape::Extent, shape::Axis, shape::Face, shape::Symmetry, shape::Section, shape::Polygon,
    chunk::Block, chunk::Material, chunk::CellPos, chunk::ChunkPos, chunk::ColumnPos, chunk::LocalPos,
    chunk::Region, chunk::Side, chunk::Opacity, light::Light, world::ViewerId, terrain::Preset, edit::Family,
    edit::Pitch, edit::Selection, edit::RoofStyle, formats::ExportFormat, physics::Mode, input::Button,
    render::Quality, scene::Size, scene::Shading,
}

all_are! { [Ord]
    shape::Shape, chunk::Material, chunk::CellPos, chunk::ChunkPos, chunk::ColumnPos, input::Button,
}

all_are! { [Copy + PartialEq + Debug + Send + Sync]
    chunk::Ray, chunk::Crossing, world::Area, world::Surface, edit::Aim, edit::Brush, edit::Placement,
    console::Outcome, physics::Aabb, physics::BodySettings, physics::Hit, physics::Intent, scene::Camera,
    scene::Daylight, scene::View, cameras::Flying, cameras::Look, cameras::Orbit, render::Instance,
    render::Figures, render::Uniform,
}

all_are! { [Clone + PartialEq + Debug + Send + Sync]
    chunk::Chunk, chunk::Grid, chunk::MaterialDef, chunk::Texture, materials::Image, world::Identity,
    edit::Plan, edit::Mirror, store::Info, store::CheckReport, formats::ImportReport, formats::BlueprintPart,
    mesh::ChunkMesh, mesh::TriangleMesh, mesh::Triangles, geometry::CollisionMesh, scene::Picture,
    app::WindowSettings,
}

all_are! { [Clone + Debug + Send + Sync]
    chunk::Materials, chunk::Neighbourhood, world::Batch, world::Change, world::Event, world::Snapshot,
    world::Workers, world::WorldError, store::WorldFile, terrain::Hills, terrain::Flat, terrain::Void,
    terrain::Gallery, terrain::Dice, terrain::Noise, fit::Ground, edit::History, formats::Blueprint,
    formats::BlockTable, formats::Importer, formats::Import, formats::Exporter, formats::Library,
    formats::Progress, physics::Body, cameras::Walking, input::Input, scene::Looks, render::Extras,
    render::Gpu, render::Mesh, render::Model, render::Part, render::Pose, render::Shader,
}

all_are! { [Send + Sync]
    world::World, world::WorldBuilder, store::Options, console::Console, console::Errand<Vec<u8>>,
    mesh::Mesher, Box<dyn world::Generator>, Box<dyn world::Store>,
}

all_are! { [Send] world::Events, render::Renderer, app::App, app::Context }

all_are! { [Default]
    chunk::Block, chunk::Chunk, chunk::Material, chunk::Materials, world::Change, world::Snapshot,
    store::Options, edit::History, edit::Plan, console::Console, formats::Importer, formats::Progress,
    input::Input, mesh::Mesher, render::Extras, scene::Daylight,
}

all_are! { [Error + Send + Sync] tetravox::Error, store::Fault, console::ScriptError, input::UnknownButton }

all_are! { [Error + Send + Sync + Into<tetravox::Error>]
    shape::ShapeError, chunk::MaterialError, materials::ImageError, materials::LoadError, world::WorldError,
    store::StoreError, console::ConsoleError, formats::FormatError, physics::SettingError,
    scene::PictureError, render::RenderError, render::MeshError, render::ModelError, render::ShaderError,
}
