//! The large pieces of a drawing, which one version of a map shares with the next.

use std::any::Any;
use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// A value that the page knows by the hash of its JSON, and that is serialised as that key.
pub(in crate::preview) struct Part<T>(Arc<(T, OnceLock<String>)>);

impl<T: Serialize> Part<T> {
    /// Its key, and its JSON if that is `wanted`.
    pub(in crate::preview) fn encode(&self, wanted: impl FnOnce(&str) -> bool) -> (&str, Option<String>) {
        let (value, key) = &*self.0;
        let (encode, mut json) = (|| serde_json::to_string(value).expect("a drawing is plain data"), None);
        let key = key.get_or_init(|| format!("{:032x}", xxh3_128(json.insert(encode()).as_bytes())));
        (key, wanted(key).then(|| json.unwrap_or_else(encode)))
    }
}

impl<T> From<T> for Part<T> {
    fn from(value: T) -> Self {
        Self(Arc::new((value, OnceLock::new())))
    }
}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Part<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: Serialize> Serialize for Part<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.encode(|_| false).0)
    }
}

/// What took long to work out, by what it was made from.
#[derive(Clone, Default)]
pub(in crate::preview) struct Memo {
    inherited: HashMap<u128, Arc<dyn Any + Send + Sync>>,
    used: HashMap<u128, Arc<dyn Any + Send + Sync>>,
}

impl Memo {
    /// For the next drawing, which keeps only what it uses.
    pub(in crate::preview) fn next(&self) -> Self {
        Self { inherited: self.used.clone(), used: HashMap::new() }
    }

    pub(in crate::preview) fn drop_unused(&mut self) {
        self.inherited.clear();
    }

    /// `inputs` must hold all that `make` depends on.
    pub(in crate::preview) fn get<T: Any + Send + Sync>(
        &mut self,
        inputs: impl Hash,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let mut hasher = Xxh3::new();
        inputs.hash(&mut hasher);
        let key = hasher.digest128();
        let known = self.used.get(&key).or(self.inherited.get(&key));
        let value = known.and_then(|known| known.clone().downcast().ok()).unwrap_or_else(|| Arc::new(make()));
        self.used.insert(key, value.clone());
        value
    }
}
