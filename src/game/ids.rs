//! Typed ids, and the tables that they index. Only a table makes ids, so they are always valid.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($name:ident $kind:literal)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
        pub struct $name(pub(super) u32);

        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let id = Self(u32::deserialize(from)?);
                NEEDED.with_borrow_mut(|needed| needed[$kind] = needed[$kind].max(id.index() + 1));
                Ok(id)
            }
        }
    )*};
}

ids!(CharacterId 0 ItemId 1 LineRef 2 ObjectId 3 OnceId 4 RoomId 5 ScriptId 6 VarId 7 VerbId 8);

thread_local! {
    /// By kind, how long its table must be for the ids that have been read.
    static NEEDED: RefCell<[usize; 9]> = RefCell::default();
}

/// What `read` gives, and how long each kind's table must be for every id in that to be valid.
pub(super) fn with_ids_counted<T>(read: impl FnOnce() -> T) -> (T, [usize; 9]) {
    NEEDED.take();
    (read(), NEEDED.take())
}

/// Things in the order in which they were declared, and the names that scripts know them by.
#[derive(Debug)]
pub struct Table<I, T> {
    values: Vec<T>,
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

impl<I, T: Serialize> Serialize for Table<I, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (&self.values, &self.names).serialize(to)
    }
}

impl<'de, I, T: Deserialize<'de>> Deserialize<'de> for Table<I, T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (values, names): (Vec<T>, Vec<String>) = Deserialize::deserialize(from)?;
        let by_name = names.iter().cloned().zip(0..values.len()).collect();
        Ok(Self {
            values,
            names,
            by_name,
            id: PhantomData,
        })
    }
}

impl<I: Id, T> Table<I, T> {
    /// Adds to a table whose things have no names.
    pub fn push(&mut self, value: T) -> I {
        self.values.push(value);
        I::new(self.values.len() - 1)
    }

    pub fn insert(&mut self, name: &str, value: T) -> I {
        self.by_name.insert(name.to_owned(), self.values.len());
        self.names.push(name.to_owned());
        self.push(value)
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.by_name.get(name).map(|&index| I::new(index))
    }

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
