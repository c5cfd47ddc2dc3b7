//! Sorting textures into arrays by size. An array's layers all have one side, and smaller textures are scaled up.

/// It is the same in the shaders. Each takes two of the 16 textures that a pipeline may bind.
pub(super) const MOST_ARRAYS: usize = 3;
/// A texture's number has 12 bits in the table of materials.
const NUMBERS: usize = 1 << 12;
/// One array is the fastest to sample, so it may waste this many texels: 32 MiB with their mipmaps and slopes.
const TOLERATED_WASTE: u64 = 1 << 22;

pub(crate) struct ArrayLayout {
    pub side: u32,
    /// The index of each layer's texture, or `None` for a blank one.
    pub layers: Vec<Option<usize>>,
}

/// Where each texture lies. Its number counts on through the arrays' layers, and 0 is blank, for plain colours.
#[derive(Default)]
pub(crate) struct TextureLayout {
    /// The smallest side first.
    pub arrays: Vec<ArrayLayout>,
    numbers: Vec<u32>,
}

impl TextureLayout {
    /// Lays out textures with these sides. Those past the device's limit on layers are blank.
    pub(crate) fn new(sides: &[u32], most_layers: u32) -> Self {
        // That leaves room for the blank layer, and for padding.
        let room = (most_layers as usize).saturating_sub(2).min(NUMBERS - 1 - MOST_ARRAYS);
        let usable = &sides[..sides.len().min(room)];
        let empty = |side| ArrayLayout { side, layers: Vec::new() };
        let mut arrays = Vec::from_iter(array_sides(usable).into_iter().map(empty));
        arrays[0].layers.push(None);
        for (index, &side) in usable.iter().enumerate() {
            let smallest_that_holds_it = arrays.partition_point(|array| array.side < side);
            arrays[smallest_that_holds_it].layers.push(Some(index));
        }
        for ArrayLayout { layers, .. } in &mut arrays {
            // OpenGL would take one layer for a plain texture, and a multiple of six for a cube map.
            if layers.len() == 1 || layers.len().is_multiple_of(6) {
                layers.push(None);
            }
        }
        let mut numbers = vec![0; sides.len()];
        for (number, layer) in (0..).zip(arrays.iter().flat_map(|array| &array.layers)) {
            layer.iter().for_each(|&index| numbers[index] = number);
        }
        Self { arrays, numbers }
    }

    pub(crate) fn texture_count(&self) -> usize {
        self.numbers.len()
    }

    /// What the shaders know a texture by.
    pub(crate) fn number(&self, index: usize) -> u32 {
        self.numbers[index]
    }
}

/// The sides of the arrays that hold the textures in the fewest texels, in rising order.
fn array_sides(sides: &[u32]) -> Vec<u32> {
    let mut distinct = sides.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let largest = distinct.last().copied().unwrap_or(1);
    let texels = |arrays: &[u32; MOST_ARRAYS]| -> u64 {
        sides.iter().map(|side| u64::from(arrays[arrays.partition_point(|array| array < side)]).pow(2)).sum()
    };
    let choices =
        distinct.iter().flat_map(|&small| distinct.iter().map(move |&middle| [small, middle, largest]));
    let best = choices.filter(|choice| choice.is_sorted()).min_by_key(texels);
    let single = [largest; MOST_ARRAYS];
    let mut chosen =
        best.filter(|best| texels(&single) - texels(best) > TOLERATED_WASTE).unwrap_or(single).to_vec();
    chosen.dedup();
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each array's side and layers, for so many textures of each side.
    fn arrays(counts: &[(usize, u32)], most_layers: u32) -> Vec<(u32, usize)> {
        let sides = Vec::from_iter(counts.iter().flat_map(|&(count, side)| vec![side; count]));
        let layout = TextureLayout::new(&sides, most_layers);
        layout.arrays.iter().map(|array| (array.side, array.layers.len())).collect()
    }

    #[test]
    fn textures_get_more_arrays_only_where_that_saves_much() {
        assert_eq!(arrays(&[], 2048), [(1, 2)]);
        assert_eq!(arrays(&[(72, 128), (20, 16), (1, 64)], 2048), [(128, 94)]);
        assert_eq!(arrays(&[(72, 128), (1, 512)], 2048), [(128, 73), (512, 2)]);
        assert_eq!(arrays(&[(72, 128), (1, 512), (1899, 16)], 2048), [(16, 1900), (128, 73), (512, 2)]);
        assert_eq!(
            arrays(&[(3, 8), (900, 32), (2, 64), (9, 256), (2, 512)], 2048),
            [(32, 904), (256, 11), (512, 2)]
        );
    }

    #[test]
    fn no_array_has_more_layers_than_the_device_or_the_table_allows() {
        assert_eq!(arrays(&[(300, 16), (1, 512)], 256), [(16, 255)]);
        assert_eq!(arrays(&[(9000, 16)], 8192), [(16, 4093)]);
    }
}
