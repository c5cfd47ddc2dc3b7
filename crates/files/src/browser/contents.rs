use std::sync::Arc;

/// The unit in which files are copied and stored. `storage.js` has the same number, and it is part of the stored format.
pub(super) const BLOCK: usize = 32 << 10;

/// A file's bytes. Clones share the blocks that neither has changed.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The last is padded with zeros.
    blocks: Vec<Arc<Vec<u8>>>,
    length: usize,
}

impl Contents {
    /// In bytes.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Fills as much of a buffer as there is from an offset on, and says how much that is.
    pub fn read_at(&self, offset: usize, buffer: &mut [u8]) -> usize {
        let count = buffer.len().min(self.length.saturating_sub(offset));
        let mut done = 0;
        while done < count {
            let block = &self.blocks[(offset + done) / BLOCK][(offset + done) % BLOCK..];
            let part = block.len().min(count - done);
            buffer[done..done + part].copy_from_slice(&block[..part]);
            done += part;
        }
        count
    }

    /// Writes bytes at an offset, which may be past the end.
    pub fn write_at(&mut self, offset: usize, bytes: &[u8]) {
        self.set_length(self.length.max(offset + bytes.len()));
        let mut done = 0;
        while done < bytes.len() {
            let block =
                &mut Arc::make_mut(&mut self.blocks[(offset + done) / BLOCK])[(offset + done) % BLOCK..];
            let part = block.len().min(bytes.len() - done);
            block[..part].copy_from_slice(&bytes[done..done + part]);
            done += part;
        }
    }

    /// Cuts the file short, or adds zeros.
    pub fn set_length(&mut self, length: usize) {
        self.blocks.resize_with(length.div_ceil(BLOCK), || vec![0; BLOCK].into());
        if length < self.length && !length.is_multiple_of(BLOCK) {
            Arc::make_mut(&mut self.blocks[length / BLOCK])[length % BLOCK..].fill(0);
        }
        self.length = length;
    }

    /// The blocks that differ from an earlier version's, with their numbers.
    pub(super) fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = (usize, &'a [u8])> {
        let blocks = self.blocks.iter().enumerate();
        blocks
            .filter(|&(number, block)| earlier.blocks.get(number) != Some(block))
            .map(|(number, block)| (number, &block[..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_plain_vector_and_its_changed_blocks_bring_a_stored_copy_up_to_date() {
        let (mut random, mut contents) = (fastrand::Rng::with_seed(1), Contents::default());
        let [mut plain, mut stored] = [Vec::new(), Vec::new()];
        for _ in 0..200 {
            let (before, offset) =
                (contents.clone(), random.usize(..4) * BLOCK + random.choice([0, 1, 999]).unwrap());
            if random.bool() {
                let bytes = vec![random.u8(1..); random.choice([0, 7, BLOCK, 2 * BLOCK + 5]).unwrap()];
                contents.write_at(offset, &bytes);
                plain.resize(plain.len().max(offset + bytes.len()), 0);
                plain[offset..][..bytes.len()].copy_from_slice(&bytes);
            } else {
                contents.set_length(offset);
                plain.resize(offset, 0);
            }
            stored.resize(contents.length().next_multiple_of(BLOCK), 0xee);
            contents
                .changed_since(&before)
                .for_each(|(number, block)| stored[number * BLOCK..][..BLOCK].copy_from_slice(block));
            assert!(stored[..contents.length()] == plain);

            let (mut buffer, from) = (vec![0; 3 * BLOCK], random.usize(..=plain.len()));
            let count = contents.read_at(from, &mut buffer);
            assert!(buffer[..count] == plain[from..plain.len().min(from + 3 * BLOCK)]);
        }
    }
}
