use std::fs;

use tempfile::TempDir;
use tetravox_chunk::{MaterialDef, Materials, Opacity, Texture};
use tetravox_materials::{builtin, load_folder};

use crate::textures::black_png;

const MANIFEST: &str = "# Gelée
[Jelly]
texture = 'wall.png'
top = 'more\\lid.png'
color = '#10203040'
span = 2
opacity = 'Cut-out'
liquid = true
light = [1, 2, 15]
variation = 1
gloss = 0.5
";

fn folder(name: &str, manifest: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("more")).unwrap();
    fs::write(folder.path().join("wall.png"), black_png(16, 16)).unwrap();
    fs::write(folder.path().join("more/lid.png"), black_png(5, 70)).unwrap();
    fs::write(folder.path().join(name), manifest).unwrap();
    folder
}

#[track_caller]
fn assert_loads_jelly(folder: &TempDir) {
    let mut jelly = MaterialDef::textured("jelly", Texture::from_png(black_png(16, 16)));
    (jelly.top, jelly.color) = (Some(Texture::from_png(black_png(5, 70))), [0x10, 0x20, 0x30, 0x40]);
    (jelly.span, jelly.opacity, jelly.liquid) = (2, Opacity::Cutout, true);
    (jelly.light, jelly.variation, jelly.gloss) = ([1, 2, 15], 1.0, 0.5);
    let mut materials = Materials::new();
    assert_eq!(load_folder(folder, &mut materials), Ok(vec![]));
    assert_eq!(materials.definition(materials.get("jelly").unwrap()), Some(&jelly));
}

fn refusal(folder: &TempDir) -> String {
    let mut materials = Materials::new();
    let refusal = load_folder(folder, &mut materials).unwrap_err().to_string();
    assert_eq!(materials.iter().len(), 1);
    refusal
}

#[test]
fn every_key_is_read_however_the_file_was_saved() {
    for (mark, end) in
        ["", "\u{feff}"].into_iter().flat_map(|mark| ["\n", "\r\n", "\r"].map(|end| (mark, end)))
    {
        let text = format!("{mark}{}", MANIFEST.replace('\n', end));
        assert_loads_jelly(&folder("materials.toml", &text));
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_loads_jelly(&folder(
                "materials.toml",
                Vec::from_iter(text.encode_utf16().flat_map(order)),
            ));
        }
    }
    assert_loads_jelly(&folder(
        "materials.toml",
        Vec::from_iter(MANIFEST.chars().map(|letter| letter as u8)),
    ));
}

#[test]
fn a_folders_only_toml_file_may_have_any_name() {
    let folder = folder("Sweets.TOML", MANIFEST);
    fs::write(folder.path().join("._Sweets.TOML"), [0, 5, 22, 7]).unwrap();
    assert_loads_jelly(&folder);
    fs::write(folder.path().join("other.toml"), "").unwrap();
    assert!(refusal(&folder).contains("several TOML files"));
    fs::write(folder.path().join("materials.toml"), MANIFEST).unwrap();
    assert_loads_jelly(&folder);
    assert!(refusal(&TempDir::new().unwrap()).contains("no TOML file"));
}

#[test]
fn a_mistake_names_its_file_its_own_line_and_its_cause() {
    let mistakes = [
        ("span = 3", "span must be 1, 2, 4 or 8"),
        ("span = 260", "span must be 1, 2, 4 or 8"),
        ("light = [0, 16, 0]", "from 0 to 15"),
        ("light = [0, -1, 0]", "from 0 to 15"),
        ("light = [1, 2, 3, 4]", "three whole numbers"),
        ("light = 15", "three whole numbers"),
        ("variation = 1.5", "variation must be from 0 to 1"),
        ("gloss = nan", "gloss must be from 0 to 1"),
        ("color = 'red'", "not a colour"),
        ("opacity = 'clear'", "not an opacity"),
        ("liquid = 'yes'", "boolean"),
        ("textrue = 'wall.png'", "unknown field `textrue`"),
        ("side = wall.png", "quoted"),
        ("top = 'wall.png'", "duplicate key"),
        ("[B]", "defined twice"),
        ("[air]", "air cannot be changed"),
        ("['red brick']", "may not hold spaces"),
        ("['#123456']", "kept for plain colours"),
        ("[unclosed", "]"),
    ];
    for (line, cause) in mistakes {
        let refusal =
            refusal(&folder("own.toml", format!("[a]\r\n\r\n[b]\r\ntop = 'wall.png'\r\n{line}\r\n")));
        assert!(refusal.contains("own.toml:5: ") && refusal.contains(cause), "{line}: {refusal}");
    }
    assert!(refusal(&folder("own.toml", "\ntexture = 'wall.png'")).contains("under a line such as [marble]"));
}

#[test]
fn a_texture_that_cannot_be_used_warns_once_and_the_material_loads() {
    let manifest = "[a]\ntexture = 'gone.png'\n[b]\ntop = 'own.toml'\nside = 'more'\nbottom = 'huge.png'";
    let (folder, mut materials) = (folder("own.toml", manifest), Materials::new());
    fs::File::create(folder.path().join("huge.png")).unwrap().set_len(65 << 20).unwrap();
    let warnings = load_folder(&folder, &mut materials).unwrap();
    let expected = [(2, "gone.png"), (4, "not a readable PNG"), (5, "not a file"), (6, "64 MiB")];
    assert_eq!((warnings.len(), materials.iter().len()), (4, 3));
    for (warning, (line, cause)) in warnings.iter().map(ToString::to_string).zip(expected) {
        assert!(warning.contains(&format!("own.toml:{line}: ")) && warning.contains(cause), "{warning}");
    }
}

#[test]
fn a_folder_can_replace_a_built_in_material() {
    let mut materials = builtin();
    load_folder(folder("own.toml", "[STONE]\ncolour = '#ff0000'"), &mut materials).unwrap();
    assert_eq!(materials.iter().len(), builtin().iter().len());
    let stone = materials.definition(materials.get("stone").unwrap());
    assert_eq!(stone, Some(&MaterialDef::colored("stone", [255, 0, 0])));
}

#[test]
fn input_past_the_limits_is_refused() {
    assert!(refusal(&folder("own.toml", "#".repeat(5 << 20))).contains("4 MiB"));
    let many: String = (0..17_000).map(|number| format!("[m{number}]\n")).collect();
    assert!(refusal(&folder("own.toml", many)).contains("own.toml:16384: a world holds at most"));
}
