//! Writers of League of Legends files.
