//! The names and properties that numbered blocks have had since 1.13.

use std::sync::LazyLock;

pub(super) const DYES: [&str; 16] = [
    "white",
    "orange",
    "magenta",
    "light_blue",
    "yellow",
    "lime",
    "pink",
    "gray",
    "light_gray",
    "cyan",
    "purple",
    "blue",
    "brown",
    "green",
    "red",
    "black",
];
const WOODS: [&str; 6] = ["oak", "spruce", "birch", "jungle", "acacia", "dark_oak"];
pub(super) const CORNERS: [&str; 5] = ["straight", "outer_left", "outer_right", "inner_left", "inner_right"];

const FROM_SOUTH: [&str; 4] = ["south", "west", "north", "east"];
const SIX_WAYS: [&str; 8] = ["down", "up", "north", "south", "west", "east", "north", "north"];
const ON_WALL: [&str; 8] = ["north", "east", "west", "south", "north", "north", "north", "north"];
const TRACKS: [&str; 10] = [
    "north_south",
    "east_west",
    "ascending_east",
    "ascending_west",
    "ascending_north",
    "ascending_south",
    "south_east",
    "south_west",
    "north_west",
    "north_east",
];

/// What a block's four bits of data mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    /// Which of its names it has.
    Kind,
    Leaves,
    Log,
    Slab,
    Stairs,
    Door,
    Trapdoor,
    Gate,
    Bed,
    Torch,
    Switch,
    Facing,
    Turned,
    Rail,
    Vine,
    TallPlant,
    Skull,
    MushroomCap,
    /// A number that is the property of that name.
    Number(&'static str),
}

pub(super) struct Numbered {
    pub rule: Rule,
    names: Vec<String>,
}

/// By ID.
pub(super) fn table() -> &'static [Option<Numbered>] {
    static TABLE: LazyLock<Vec<Option<Numbered>>> = LazyLock::new(|| {
        let mut table = Vec::from_iter((0..256).map(|_| None));
        for line in include_str!("numbers.txt").lines().filter(|line| !line.starts_with('#')) {
            let mut words = line.split_whitespace().peekable();
            let first: usize =
                words.next().and_then(|id| id.parse().ok()).expect("the tests read every line");
            let rule =
                words.next_if(|word| word.starts_with(':')).map_or(Rule::Kind, |word| rule(&word[1..]));
            let words = Vec::from_iter(words);
            for (place, names) in table[first..].iter_mut().zip(words.split(|&word| word == "|")) {
                *place =
                    Some(Numbered { rule, names: names.iter().flat_map(|name| expanded(name)).collect() });
            }
        }
        table
    });
    &TABLE
}

fn rule(name: &'static str) -> Rule {
    match name {
        "leaves" => Rule::Leaves,
        "log" => Rule::Log,
        "slab" => Rule::Slab,
        "stairs" => Rule::Stairs,
        "door" => Rule::Door,
        "trapdoor" => Rule::Trapdoor,
        "gate" => Rule::Gate,
        "bed" => Rule::Bed,
        "torch" => Rule::Torch,
        "switch" => Rule::Switch,
        "facing" => Rule::Facing,
        "turned" => Rule::Turned,
        "rail" => Rule::Rail,
        "vine" => Rule::Vine,
        "tall" => Rule::TallPlant,
        "skull" => Rule::Skull,
        "cap" => Rule::MushroomCap,
        property => Rule::Number(property),
    }
}

fn expanded(name: &str) -> Vec<String> {
    let with_each = |word, kinds: &[&str]| Vec::from_iter(kinds.iter().map(|kind| name.replace(word, kind)));
    match name {
        _ if name.contains("DYE") => with_each("DYE", &DYES),
        _ if name.contains("WOOD") => with_each("WOOD", &WOODS),
        _ => vec![name.to_owned()],
    }
}

impl Numbered {
    /// The text of the block state. `context` is what its neighbours or its block entity add.
    pub(super) fn state(&self, data: u8, context: u8) -> String {
        let (data, context) = (usize::from(data), usize::from(context));
        let (name, kind) = (&self.names[0], |kind: usize| self.names.get(kind).unwrap_or(&self.names[0]));
        let either = |bit: usize, names: [&'static str; 2]| names[usize::from(data & bit != 0)];
        let (lower, upper) = if data & 8 == 0 { (data, context) } else { (context, data) };
        match self.rule {
            Rule::Kind => kind(data).clone(),
            Rule::Leaves => kind(data % 4).clone(),
            Rule::Log if data >= 12 => kind(data % 4).replace("_log", "_wood"),
            Rule::Log => format!("{}[axis={}]", kind(data % 4), ["y", "x", "z"][data / 4]),
            Rule::Slab => format!("{}[type={}]", kind(data % 8), either(8, ["bottom", "top"])),
            Rule::Stairs => {
                let (facing, half) =
                    (["east", "west", "south", "north"][data % 4], either(4, ["bottom", "top"]));
                format!("{name}[facing={facing},half={half},shape={}]", CORNERS[context])
            }
            Rule::Door => {
                let (facing, hinge) =
                    (["east", "south", "west", "north"][lower % 4], ["left", "right"][upper % 2]);
                format!(
                    "{name}[facing={facing},hinge={hinge},open={},half={}]",
                    lower & 4 != 0,
                    either(8, ["lower", "upper"])
                )
            }
            Rule::Trapdoor => {
                format!(
                    "{name}[facing={},open={},half={}]",
                    SIX_WAYS[2 + data % 4],
                    data & 4 != 0,
                    either(8, ["bottom", "top"])
                )
            }
            Rule::Gate => format!("{name}[facing={},open={}]", FROM_SOUTH[data % 4], data & 4 != 0),
            Rule::Bed => format!(
                "{}[facing={},part={}]",
                kind(context),
                FROM_SOUTH[data % 4],
                either(8, ["foot", "head"])
            ),
            Rule::Torch if (1..=4).contains(&data) => format!("{}[facing={}]", kind(1), ON_WALL[data]),
            Rule::Torch => name.clone(),
            Rule::Switch => {
                let face = ["ceiling", "wall", "wall", "wall", "wall", "floor", "floor", "ceiling"][data % 8];
                format!("{name}[face={face},facing={}]", ON_WALL[data % 8])
            }
            Rule::Facing => format!("{name}[facing={}]", SIX_WAYS[data % 8]),
            Rule::Rail => {
                format!("{name}[shape={}]", TRACKS[if name == "rail" { data % 10 } else { data % 8 % 6 }])
            }
            Rule::Vine => {
                let sides = FROM_SOUTH
                    .iter()
                    .enumerate()
                    .map(|(bit, side)| format!("{side}={}", data >> bit & 1 == 1));
                format!("{name}[{}]", Vec::from_iter(sides).join(","))
            }
            Rule::TallPlant => format!("{}[half={}]", kind(lower % 8), either(8, ["lower", "upper"])),
            Rule::Skull if data % 8 >= 2 => format!("{}[facing={}]", kind(1), SIX_WAYS[data % 8]),
            Rule::Skull => name.clone(),
            Rule::MushroomCap => kind(usize::from(data == 10 || data == 15)).clone(),
            Rule::Turned => format!("{name}[facing={}]", FROM_SOUTH[data % 4]),
            Rule::Number("layers") => format!("{name}[layers={}]", data % 8 + 1),
            Rule::Number(property) => format!("{name}[{property}={data}]"),
        }
    }
}
