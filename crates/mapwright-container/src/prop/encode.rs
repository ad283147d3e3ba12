//! The bytes of the values that hold no others.

use super::{Data, Kind};

/// Appends `data` as a `kind`, or says why it is not one.
#[inline(always)]
pub(super) fn leaf(out: &mut Vec<u8>, kind: Kind, data: Data<'_>) -> Result<(), &'static str> {
    match (kind, data) {
        (Kind::None, Data::None) => {}
        (Kind::Bool | Kind::Flag, Data::Bool(value)) => out.push(value.into()),
        (_, Data::Signed(value)) => return integer(out, kind, value.into()),
        (_, Data::Unsigned(value)) => return integer(out, kind, value.into()),
        (Kind::F32, Data::F32(value)) => floats(out, [value]),
        (Kind::Vec2, Data::Vec2(values)) => floats(out, values),
        (Kind::Vec3, Data::Vec3(values)) => floats(out, values),
        (Kind::Vec4, Data::Vec4(values)) => floats(out, values),
        (Kind::Matrix, Data::Matrix(values)) => floats(out, values),
        (Kind::Rgba, Data::Rgba(bytes)) => out.extend(bytes),
        (Kind::String, Data::String(text)) => return string(out, text.as_bytes()),
        (Kind::Hash, Data::Hash(hash)) | (Kind::Link, Data::Link(hash)) => out.extend(hash.0.to_le_bytes()),
        (Kind::Hash, Data::WideHash(hash)) => out.extend(hash.to_le_bytes()),
        (Kind::File, Data::File(hash)) => out.extend(hash.0.to_le_bytes()),
        (Kind::Pointer, Data::Null) => out.extend([0; 4]),
        _ => return Err(MISTYPED),
    }
    Ok(())
}

pub(super) const MISTYPED: &str = "a value is not of the type that was declared";

pub(super) fn string(out: &mut Vec<u8>, text: &[u8]) -> Result<(), &'static str> {
    let len = u16::try_from(text.len()).map_err(|_| "a string has more than 65,535 bytes")?;
    out.extend(len.to_le_bytes());
    out.extend_from_slice(text);
    Ok(())
}

#[inline(always)]
fn floats<const N: usize>(out: &mut Vec<u8>, values: [f32; N]) {
    out.extend_from_slice(values.map(f32::to_le_bytes).as_flattened());
}

fn integer(out: &mut Vec<u8>, kind: Kind, value: i128) -> Result<(), &'static str> {
    if !kind.range().ok_or(MISTYPED)?.contains(&value) {
        return Err("an integer is outside the range of its type");
    }
    out.extend_from_slice(&value.to_le_bytes()[..kind.least_size()]);
    Ok(())
}
