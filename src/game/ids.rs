//! Typed ids, and the tables that they index.
//!
//! An id is a position in a table of the game. Tables hand them out, and those of a pack (a
//! compiled game in a file) are checked when it is loaded, so indexing with an id cannot fail.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;

/// A position in a [`Table`], with a type that says which table.
pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Defines an `Id` type for each name.
macro_rules! ids {
    ($($name:ident)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(super) u32);

        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

// Each indexes the table of `Game` that its name suggests. `LineRef` is for one use of a text, and
// `OnceId` for a block or dialog option that is marked `once`.
ids!(CharacterId ItemId LineRef ObjectId OnceId RoomId ScriptId VarId VerbId);

/// Things of one kind in the order in which they were declared, found by id or by name. Either
/// all things in a table have names, or none has.
#[derive(Debug)]
pub struct Table<I, T> {
    values: Vec<T>,
    /// The name of each value, in the same order. Empty if they have none.
    names: Vec<String>,
    by_name: HashMap<String, usize>,
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            names: Vec::new(),
            by_name: HashMap::default(),
            id: PhantomData,
        }
    }
}

impl<I: Id, T> Table<I, T> {
    /// Makes a table from its things and their names, in the same order.
    pub(super) fn from_parts(values: Vec<T>, names: Vec<String>) -> Self {
        Self {
            by_name: names.iter().cloned().zip(0..values.len()).collect(),
            values,
            names,
            id: PhantomData,
        }
    }

    /// Adds a thing that has no name.
    pub fn push(&mut self, value: T) -> I {
        self.values.push(value);
        I::new(self.values.len() - 1)
    }

    /// Adds a thing that [`Table::find`] will find by `name`.
    pub fn insert(&mut self, name: &str, value: T) -> I {
        self.by_name.insert(name.to_owned(), self.values.len());
        self.names.push(name.to_owned());
        self.push(value)
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.by_name.get(name).map(|&index| I::new(index))
    }

    /// Returns the name of `id`, or "" in a table without names.
    pub fn name(&self, id: I) -> &str {
        self.names.get(id.index()).map_or("", String::as_str)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = I> + Clone + use<I, T> {
        (0..self.values.len()).map(I::new)
    }

    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.values.iter()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.ids().zip(&self.values)
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.values[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.values[id.index()]
    }
}
