use crate::new::Error;


impl From<mapwright_gltf::Error> for Error {
    fn from(error: mapwright_gltf::Error) -> Self {
        mapwright_ironlark::Error::from(error).into()
    }
}

impl From<mapwright_source::Error> for Error {
    fn from(error: mapwright_source::Error) -> Self {
        mapwright_ironlark::Error::from(error).into()
    }
}
