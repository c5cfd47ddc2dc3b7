use glam::IVec3;

/// One of the three right-handed axes. Y is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    /// East.
    X,
    /// Up.
    Y,
    /// South.
    Z,
}

impl Axis {
    /// The axes in order.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The axis's index in a vector.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The other two axes, ordered so that their cross product is this one. They are the 2D frame of
    /// the sections on both faces of this axis.
    pub const fn others(self) -> [Self; 2] {
        match self {
            Self::X => [Self::Y, Self::Z],
            Self::Y => [Self::Z, Self::X],
            Self::Z => [Self::X, Self::Y],
        }
    }

    /// The faces at the low and the high end of this axis.
    pub const fn faces(self) -> [Face; 2] {
        [Face::ALL[2 * self.index()], Face::ALL[2 * self.index() + 1]]
    }

    /// The point that lies `along` this axis and `across` the [other two](Self::others).
    #[inline]
    pub const fn point(self, along: i32, across: [i32; 2]) -> IVec3 {
        let [u, v] = across;
        match self {
            Self::X => IVec3::new(along, u, v),
            Self::Y => IVec3::new(v, along, u),
            Self::Z => IVec3::new(u, v, along),
        }
    }
}

/// One of a cell's six faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// West.
    NegX,
    /// East.
    PosX,
    /// Bottom.
    NegY,
    /// Top.
    PosY,
    /// North.
    NegZ,
    /// South.
    PosZ,
}

impl Face {
    /// The faces in order.
    pub const ALL: [Self; 6] = [Self::NegX, Self::PosX, Self::NegY, Self::PosY, Self::NegZ, Self::PosZ];

    /// The face's index in [`Face::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The axis that the face is perpendicular to.
    pub const fn axis(self) -> Axis {
        Axis::ALL[self.index() / 2]
    }

    /// Whether the face is at the high end of its axis.
    pub const fn is_positive(self) -> bool {
        self.index() % 2 == 1
    }

    /// The face across the cell, which is also the neighbour's face that touches this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self.index() ^ 1]
    }

    /// The step to the neighbour behind this face.
    #[inline]
    pub const fn normal(self) -> IVec3 {
        self.axis().point(if self.is_positive() { 1 } else { -1 }, [0, 0])
    }
}
