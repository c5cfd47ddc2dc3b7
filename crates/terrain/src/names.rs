//! Enums of what a generator looks up by name when it is bound to a world.

/// Defines an enum with a list `NAMES`, in the order of its variants.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum $kind {
            $($variant,)*
        }

        impl $kind {
            const NAMES: &[&str] = &[$($name,)*];
        }
    };
}

pub(crate) use named;
