use tetravox::glam::Mat4;
use tetravox::materials::Image;
use tetravox::mesh::Triangles;
use tetravox::prelude::*;
use tetravox::render::{
    Extras, Figures, Gpu, MeshError, ModelError, Pick, Quality, Renderer, ShaderError, Target, projection,
};
use tetravox::scene::Size;
use tetravox::wgpu;

use super::scene::{hues, two_colours};
use super::{assert_near, down_from, yard};

/// These two use every field that a shader is given.
const TINT: &str = "
    struct Uniforms { color: vec3f, a: f32, b: vec2f, c: vec4f, d: mat4x4f }
    fn vertex(in: Vertex) -> Vertex {
        var out = in;
        out.position += in.normal * in.time * uniforms.a;
        out.uv = in.uv + uniforms.b;
        return out;
    }
    fn surface(in: Surface) -> Surface {
        var out = in;
        let rest = in.position + in.normal + in.from_eye + vec3f(in.uv + in.uv_per_pixel, in.time);
        out.color = vec4f(uniforms.color + rest * uniforms.a, in.color.a);
        out.glow = 1.0;
        out.gloss = 0.0;
        return out;
    }";
const SWAP_RED_AND_GREEN: &str = "
    fn pixel(in: Pixel) -> Pixel {
        var out = in;
        let rest = in.distance + distance_at(in.uv) + in.direction.x + in.size.x + in.time;
        if rest != 0.0 { out.color = vec4f(color_at(in.uv).grb, in.color.a); }
        return out;
    }";

fn sail() -> Triangles {
    let mut sail = Triangles::default();
    sail.positions = vec![[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]];
    sail.uvs = vec![[0.0, 1.0], [1.0, 1.0], [0.5, 0.0]];
    sail.indices = vec![0, 1, 2];
    sail
}

#[test]
fn a_model_is_posed_and_picked() -> Result<(), ModelError> {
    let brick = yard().1;
    let block = |size: [u32; 3]| Grid::from_fn(size, |_| brick.into());
    let body = Part::new("body", &block([4, 3, 6])).at([0.0, 3.0, 0.0]);
    let leg = Part::new("leg", &block([1, 3, 1])).about([0.5, 3.0, 0.5]).child_of("body");
    let sheep: Model = Model::from_parts([body.clone(), leg.clone()])?;
    assert_eq!(Vec::from_iter(sheep.parts()), ["body", "leg"]);

    let instance: Instance = Instance::at([8.0, 0.0, 0.0]).about([2.0, 0.0, 3.0]).scaled(0.25);
    let ray = Ray::new([0.0, 1.1, 0.1], DVec3::X).unwrap();
    let pick: Pick<'_> = sheep.pick(instance, ray).unwrap();
    assert_eq!((pick.part, pick.cell, pick.block), ("body", CellPos::new(0, 1, 3), brick.into()));
    assert_near(pick.normal * pick.distance, [-7.5, 0.0, 0.0]);
    let mut pose = Pose::new(&sheep);
    pose.shift("body", [4.0, 0.0, 0.0])?;
    pose.turn("leg", Quat::from_rotation_x(0.4))?;
    assert!((pose.pick(instance, ray).unwrap().distance - 8.5).abs() < 1e-4);

    let standing = Model::standing(&block([2, 3, 2]));
    assert!(standing.pick(Instance::at([0.0; 3]), down_from([-0.6, 9.0, -0.3])).is_some());
    assert_eq!(Model::new(&block([2, 3, 2])).size(), Vec3::new(2.0, 3.0, 2.0));
    assert!(matches!(pose.turn("wing", Quat::IDENTITY), Err(ModelError::UnknownPart { .. })));
    assert!(matches!(Model::from_parts([leg]), Err(ModelError::Orphan { .. })));
    assert!(matches!(Model::from_parts([body.clone(), body]), Err(ModelError::Duplicate(_))));
    Ok(())
}

#[test]
fn an_instance_holds_what_it_is_given() {
    let turn = Quat::from_rotation_y(1.0);
    let instance =
        Instance::at([1.0, 2.0, 3.0]).turned(turn).stretched([1.0, 2.0, 4.0]).tinted([0.5; 4]).glowing();
    let Instance { position, rotation, scale, tint, light, .. } = instance;
    assert_eq!((position, rotation, scale), (DVec3::new(1.0, 2.0, 3.0), turn, Vec3::new(1.0, 2.0, 4.0)));
    assert_eq!((tint.to_array(), light), ([0.5; 4], Some(tetravox::light::Light::GLOW)));
}

#[test]
fn shaders_and_meshes_are_checked_without_an_adapter() -> tetravox::Result<()> {
    let mut tint = Shader::new("tint.wgsl", TINT)?;
    tint.set("color", Vec3::ONE)?;
    tint.set("a", 1.0)?;
    tint.set("b", [1.0; 2])?;
    tint.set("c", [1.0; 4])?;
    tint.set("d", Mat4::IDENTITY)?;
    assert!(tint.set("color", 1.0).is_err() && tint.set("missing", 1.0).is_err());
    Shader::new("swap.wgsl", SWAP_RED_AND_GREEN)?;
    let error: ShaderError = Shader::new("bad.wgsl", "fn f() {\n let a = ;\n}").unwrap_err();
    assert_eq!((error.file(), error.line()), ("bad.wgsl", 2));

    let mut torn = sail();
    Mesh::new(&torn)?;
    torn.indices[2] = 9;
    let _: MeshError = Mesh::new(&torn).unwrap_err();
    Ok(())
}

#[test]
fn depth_is_reversed_and_qualities_have_names() {
    let matrix: Mat4 = projection(&Camera::new([900.0, 0.0, 0.0]), 1.0);
    let [near, far] = [-1.0, -100.0].map(|z| matrix.project_point3(Vec3::Z * z));
    assert!(near.z > far.z && far.z > 0.0 && near.x.abs() < 1e-6);
    for (name, quality) in [("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)] {
        assert_eq!((name.parse(), quality.name()), (Ok(quality), name));
    }
    assert!(Quality::Low < Quality::High);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_renderer_draws_the_world_and_its_extras() -> tetravox::Result<()> {
    let (gpu, (mut world, view)) = (Gpu::headless()?, two_colours());
    let (red, blue) = (world.material("#ff0000")?, world.material("#0000ff")?);
    let (device, queue): (&wgpu::Device, &wgpu::Queue) = (gpu.device(), gpu.queue());
    let mut renderer = Renderer::new(device, queue, &mut world, Quality::Low);
    renderer.finish(&mut world, &view);
    let (size, mut extras) = (Size::new(64, 48)?, Extras::new());
    let mut draw = |extras: &mut Extras| {
        let picture = renderer.picture(&world, &view, extras, size).unwrap();
        extras.clear();
        hues(&picture)
    };
    extras.line([0.0, 0.0, 2.0], [1.0, 0.0, 2.0], [1.0; 4]);
    extras.region(Region::new([0; 3], [1; 3]), [1.0; 4]);
    assert_eq!(draw(&mut extras), ['r', 'g', 'g']);

    let middle = Instance::at([8.1, 8.3, 3.0]).glowing();
    let model = Model::new(&Grid::from_fn([1, 1, 1], |_| blue.into()));
    extras.posed(&Pose::new(&model), middle.about([0.5; 3]));
    assert_eq!(draw(&mut extras), ['r', 'b', 'g']);
    let paint = Image::from_fn(1, 1, |_, _| [0, 0, 255, 255])?;
    for mesh in [Mesh::new(&sail())?.textured(&paint), Mesh::billboard(&paint).translucent()] {
        extras.mesh(&mesh, middle);
        assert_eq!(draw(&mut extras), ['r', 'b', 'g']);
    }

    let mut tint = Shader::new("tint.wgsl", TINT)?;
    tint.set("color", [0.0, 0.0, 1.0])?;
    extras.shade(red, &tint);
    tint.set("color", [0.0, 1.0, 0.0])?;
    extras.model(&model, middle.about([0.5; 3])).shader(&tint);
    extras.pass(&Shader::new("swap.wgsl", SWAP_RED_AND_GREEN)?);
    assert_eq!(draw(&mut extras), ['b', 'r', 'r']);

    let figures: Figures = renderer.figures();
    assert!(figures.faces > 0 && renderer.quality() == Quality::Low);
    Ok(gpu.check()?)
}

/// Only compiled: making textures would tie this suite to the fields of wgpu's descriptors.
fn frame_of_ones_own_loop(
    renderer: &mut Renderer,
    world: &World,
    view: &View,
    [color, depth]: [&wgpu::TextureView; 2],
) {
    renderer.update(world, view);
    let target: Target<'_> = Target::new(color).with_depth(depth).keeping_contents();
    renderer.draw(world, view, &Extras::new(), &target.with_format(wgpu::TextureFormat::Rgba8Unorm));
}
