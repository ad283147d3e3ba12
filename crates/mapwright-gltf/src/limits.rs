/// How much one glTF file may ask of the reader. Past any of these, reading stops with
/// [`Error::Limit`](crate::Error::Limit).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes of the file and of the side files that are read, together. Default: 384 MiB.
    pub max_file_bytes: u64,
    /// Objects and arrays in the JSON, counted by their opening brackets. Default: 4 million.
    pub max_json_containers: u64,
    /// Bytes of the JSON, without its data URIs. Default: 128 MiB.
    pub max_json_bytes: u64,
    /// Bytes of any one string of the JSON that is not a data URI. Default: 16 MiB.
    pub max_string_bytes: u64,
    /// Nodes in the file, and separately GPU instances in the scene. Default: 1 million.
    pub max_nodes: u64,
    /// Bytes of vertices, triangles, images and decompressed data. Default: 448 MiB.
    pub max_decoded_bytes: u64,
    /// Triangles, counting once all primitives that share their accessors. Default: 50 million.
    pub max_triangles: u64,
    /// Triangles, counting a mesh again for each node and instance that places it. A point, a line's
    /// vertex and an empty primitive each count as one. A primitive that is turned off the axes counts its
    /// vertices if those are more. Default: 500 million.
    pub max_placed_triangles: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_file_bytes: 384 << 20,
            max_json_containers: 4_000_000,
            max_json_bytes: 128 << 20,
            max_string_bytes: 16 << 20,
            max_nodes: 1_000_000,
            max_decoded_bytes: 448 << 20,
            max_triangles: 50_000_000,
            max_placed_triangles: 500_000_000,
        }
    }
}
