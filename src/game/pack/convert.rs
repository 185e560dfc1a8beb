//! Conversion between the types that a pack (a compiled game in one file) stores and the "live"
//! types that play uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::{self, Id};
use crate::{color, geometry};

/// A stored type that stands for the live type `Live`.
pub(super) trait Convert<Live>: Sized {
    /// Returns the stored form of `live`.
    fn store(live: &Live) -> Self;

    /// Returns the live value, or `None` if an id or a value in this one is not valid.
    fn load(self, sizes: &TableSizes) -> Option<Live>;
}

/// Defines a stored struct or enum. With `for LIVE_TYPE`, it also implements [`Convert`].
///
/// The fields of a struct convert to the live fields of the same names. Each variant of an enum
/// gives its live form after `=`, in square brackets, using the names of its own fields. A live
/// field or variant that is missing here does not compile.
macro_rules! stored {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident for $live:path {
            $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
        }
    ) => {
        stored! { $(#[$meta])* $visibility struct $name { $($(#[$field_meta])* $field: $type,)* } }

        impl Convert<$live> for $name {
            fn store(live: &$live) -> Self {
                Self { $($field: Convert::store(&live.$field),)* }
            }

            fn load(self, sizes: &TableSizes) -> Option<$live> {
                type Live = $live;
                Some(Live { $($field: self.$field.load(sizes)?,)* })
            }
        }
    };
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident for $live:path {
            $(
                $variant:ident $({ $($field:ident: $type:ty),* })? $(($only:ident: $only_type:ty))?
                    = [$($form:tt)*],
            )*
        }
    ) => {
        stored! {
            $(#[$meta])*
            $visibility enum $name { $($variant $({ $($field: $type),* })? $(($only_type))?,)* }
        }

        impl Convert<$live> for $name {
            fn store(live: &$live) -> Self {
                match live {$(
                    $($form)* => Self::$variant
                        $({ $($field: Convert::store($field)),* })? $((Convert::store($only)))?,
                )*}
            }

            fn load(self, _sizes: &TableSizes) -> Option<$live> {
                match self {$(
                    Self::$variant $({ $($field),* })? $(($only))? => {
                        $($(let $field = $field.load(_sizes)?;)*)?
                        $(let $only = $only.load(_sizes)?;)?
                        Some($($form)*)
                    }
                )*}
            }
        }
    };
    ($definition:item) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "internals", derive(schemars::JsonSchema))]
        $definition
    };
}

pub(super) use stored;

/// How many things each table of the game has, for checking ids.
pub(super) struct TableSizes {
    pub characters: usize,
    pub items: usize,
    pub lines: usize,
    pub objects: usize,
    /// The blocks and dialog options that are marked `once`.
    pub onces: usize,
    pub rooms: usize,
    pub scripts: usize,
    pub vars: usize,
    pub verbs: usize,
}

stored! {
    /// An id: a position in one of the game's tables.
    pub(super) struct Index(u32);
}

/// Converts each kind of id to an [`Index`], which is valid if it is within the named table.
macro_rules! index_for {
    ($($id:ident in $table:ident,)*) => {$(
        impl Convert<game::$id> for Index {
            fn store(id: &game::$id) -> Self {
                Self(id.0)
            }

            fn load(self, sizes: &TableSizes) -> Option<game::$id> {
                let index = self.0 as usize;
                (index < sizes.$table).then(|| Id::new(index))
            }
        }
    )*};
}

index_for! {
    CharacterId in characters,
    ItemId in items,
    LineRef in lines,
    ObjectId in objects,
    OnceId in onces,
    RoomId in rooms,
    ScriptId in scripts,
    VarId in vars,
    VerbId in verbs,
}

stored! {
    /// Things of one kind, and their names in the same order. `names` is empty if they have none.
    pub(super) struct Table<T> {
        pub values: Vec<T>,
        names: Vec<String>,
    }
}

impl<T> Table<T> {
    pub fn count(&self) -> usize {
        self.values.len()
    }
}

impl<I: Id, Live, T: Convert<Live>> Convert<game::Table<I, Live>> for Table<T> {
    fn store(table: &game::Table<I, Live>) -> Self {
        Self {
            values: table.values().map(T::store).collect(),
            names: table.names().map(str::to_owned).collect(),
        }
    }

    fn load(self, sizes: &TableSizes) -> Option<game::Table<I, Live>> {
        Some(game::Table::from_parts(
            self.values.load(sizes)?,
            self.names,
        ))
    }
}

/// An x and a y, in pixels.
pub(super) type Point = [f32; 2];

impl Convert<geometry::Point> for Point {
    fn store(point: &geometry::Point) -> Self {
        [point.x, point.y]
    }

    fn load(self, _: &TableSizes) -> Option<geometry::Point> {
        self.try_into().ok()
    }
}

impl Convert<geometry::Polygon> for Vec<Point> {
    fn store(polygon: &geometry::Polygon) -> Self {
        polygon.corners().iter().map(Convert::store).collect()
    }

    fn load(self, sizes: &TableSizes) -> Option<geometry::Polygon> {
        let corners: Vec<geometry::Point> = self.load(sizes)?;
        corners.try_into().ok()
    }
}

/// A colour is stored as `#rrggbbaa`.
impl Convert<color::Color> for String {
    fn store(color: &color::Color) -> Self {
        (*color).into()
    }

    fn load(self, _: &TableSizes) -> Option<color::Color> {
        self.parse().ok()
    }
}

impl Convert<Arc<[String]>> for Vec<String> {
    fn store(words: &Arc<[String]>) -> Self {
        words.to_vec()
    }

    fn load(self, _: &TableSizes) -> Option<Arc<[String]>> {
        Some(self.into())
    }
}

/// Converts each of these types to itself.
macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Convert<$type> for $type {
            fn store(live: &$type) -> Self {
                live.clone()
            }

            fn load(self, _: &TableSizes) -> Option<$type> {
                Some(self)
            }
        }
    )*};
}

unchanged!(bool, u8, u32, u64, usize, i32, i64, f32, String);
unchanged!([u32; 2], (f32, f32), std::ops::Range<usize>);

impl<Live, T: Convert<Live>> Convert<Option<Live>> for Option<T> {
    fn store(live: &Option<Live>) -> Self {
        live.as_ref().map(T::store)
    }

    fn load(self, sizes: &TableSizes) -> Option<Option<Live>> {
        self.map_or(Some(None), |stored| stored.load(sizes).map(Some))
    }
}

impl<Live, T: Convert<Live>> Convert<Vec<Live>> for Vec<T> {
    fn store(live: &Vec<Live>) -> Self {
        live.iter().map(T::store).collect()
    }

    fn load(self, sizes: &TableSizes) -> Option<Vec<Live>> {
        self.into_iter().map(|stored| stored.load(sizes)).collect()
    }
}

impl<Live, T: Convert<Live>> Convert<BTreeMap<String, Live>> for BTreeMap<String, T> {
    fn store(live: &BTreeMap<String, Live>) -> Self {
        let store = |(name, live): (&String, _)| (name.clone(), T::store(live));
        live.iter().map(store).collect()
    }

    fn load(self, sizes: &TableSizes) -> Option<BTreeMap<String, Live>> {
        let load = |(name, stored): (_, T)| Some((name, stored.load(sizes)?));
        self.into_iter().map(load).collect()
    }
}

impl<Live, T: Convert<Live>> Convert<Box<Live>> for Box<T> {
    fn store(live: &Box<Live>) -> Self {
        Self::new(T::store(live))
    }

    fn load(self, sizes: &TableSizes) -> Option<Box<Live>> {
        (*self).load(sizes).map(Box::new)
    }
}
