//! From an accessor to its elements: strided, sparse and quantized.

use std::array::from_fn;

use gltf_json::accessor::ComponentType::{self, F32, I8, I16, U8, U16, U32};
use gltf_json::accessor::{GenericComponentType, IndexComponentType};
use gltf_json::validation::Checked::Valid;

use super::document::Accessor;
use super::log::{Item, Kind};
use super::{Reader, Step};

/// Where elements lie in a buffer view.
#[derive(Clone, Copy)]
struct Run {
    view: u32,
    offset: usize,
    stride: usize,
    count: usize,
    component: ComponentType,
}

/// An accessor whose runs are known to fit their views.
pub(super) struct Layout {
    item: Item<'static>,
    pub(super) count: usize,
    pub(super) width: usize,
    pub(super) component: ComponentType,
    pub(super) normalized: bool,
    /// Without it, every element starts as zeros.
    dense: Option<Run>,
    /// Which elements are replaced, and with what.
    sparse: Option<(Run, Run)>,
}

/// What the components of an accessor can be read as.
pub(super) trait Number: Copy + Default {
    fn from_f32(number: f32) -> Self;
    fn from_u32(number: u32) -> Self;
}

impl Number for f32 {
    fn from_f32(number: f32) -> Self {
        number
    }

    fn from_u32(number: u32) -> Self {
        number as f32
    }
}

impl Number for u32 {
    fn from_f32(number: f32) -> Self {
        number as u32
    }

    fn from_u32(number: u32) -> Self {
        number
    }
}

impl Layout {
    /// Turns whole numbers that stand for fractions into those fractions.
    pub(super) fn normalize(&self, numbers: &mut [f32]) {
        let greatest: f32 = match self.component {
            _ if !self.normalized => return,
            I8 => i8::MAX.into(),
            U8 => u8::MAX.into(),
            I16 => i16::MAX.into(),
            U16 => u16::MAX.into(),
            U32 | F32 => return,
        };
        numbers.iter_mut().for_each(|number| *number = (*number / greatest).max(-1.0));
    }
}

impl Reader<'_> {
    /// The accessor that `user` refers to.
    pub(super) fn accessor(&self, user: Item, index: u32) -> Step<Layout> {
        self.log.follow(user, "accessor", &self.document.accessors, index)?;
        self.layout(index)
    }

    pub(super) fn layout(&self, index: u32) -> Step<Layout> {
        let item = Kind::Accessor.at(index);
        let accessor = &self.document.accessors[index as usize];
        let Accessor { count, normalized, byte_offset, .. } = *accessor;
        let (Valid(GenericComponentType(component)), Valid(shape)) =
            (accessor.component_type, accessor.shape)
        else {
            return Err(self.log.invalid(item, "has a type or component type that glTF does not define"));
        };
        if count == 0 {
            return Err(self.log.invalid(item, "has no elements"));
        }
        let width = shape.multiplicity();
        let dense =
            accessor.buffer_view.map(|view| self.run(item, view, byte_offset, count, component, width));
        let sparse = accessor.sparse.as_deref().map(|sparse| {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let Valid(IndexComponentType(whole)) = indices.component_type else {
                return Err(self.log.invalid(item, "has sparse indices that are not unsigned whole numbers"));
            };
            if !(1..=count).contains(&sparse.count) {
                return Err(self
                    .log
                    .invalid(item, format_args!("replaces {} of {count} elements", sparse.count)));
            }
            Ok((
                self.run(item, indices.buffer_view, indices.byte_offset, sparse.count, whole, 1)?,
                self.run(item, values.buffer_view, values.byte_offset, sparse.count, component, width)?,
            ))
        });
        Ok(Layout {
            item,
            count,
            width,
            component,
            normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    fn run(
        &self,
        item: Item,
        view: u32,
        offset: usize,
        count: usize,
        component: ComponentType,
        width: usize,
    ) -> Step<Run> {
        let declared = self.log.follow(item, "buffer view", &self.document.buffer_views, view)?;
        let size = component.size() * width;
        let stride = if declared.byte_stride == 0 { size } else { declared.byte_stride };
        if stride < size {
            return Err(self
                .log
                .invalid(item, format_args!("has elements of {size} bytes only {stride} bytes apart")));
        }
        let end =
            (count - 1).checked_mul(stride).and_then(|last| last.checked_add(offset)?.checked_add(size));
        if end.is_none_or(|end| end > declared.byte_length) {
            let length = declared.byte_length;
            return Err(self
                .log
                .invalid(item, format_args!("runs past the {length} bytes of buffer view {view}")));
        }
        Ok(Run { view, offset, stride, count, component })
    }

    /// The elements of an accessor of `N` components.
    pub(super) fn floats<const N: usize>(&self, layout: &Layout) -> Step<Vec<[f32; N]>> {
        let mut elements = self.elements(layout)?;
        layout.normalize(elements.as_flattened_mut());
        Ok(elements)
    }

    /// The elements of an accessor of indices.
    pub(super) fn indices(&self, layout: &Layout) -> Step<Vec<u32>> {
        if !matches!(layout.component, U8 | U16 | U32) {
            return Err(self.log.invalid(layout.item, "holds indices that are not unsigned whole numbers"));
        }
        Ok(self.elements::<u32, 1>(layout)?.into_flattened())
    }

    /// The indices of a triangle list, three at a time.
    pub(super) fn triangle_list(&self, layout: &Layout) -> Step<Vec<[u32; 3]>> {
        match layout {
            // The usual case is read in place, which saves a copy of the largest array in the file.
            Layout { dense: Some(run), sparse: None, width: 1, component: U8 | U16 | U32, .. }
                if run.stride == run.component.size() =>
            {
                self.decode(layout.item, Run { stride: 3 * run.stride, count: run.count / 3, ..*run })
            }
            _ => {
                let indices = self.indices(layout)?;
                self.budget.hold::<u32>(indices.len())?;
                Ok(indices.as_chunks().0.to_vec())
            }
        }
    }

    fn elements<T: Number, const N: usize>(&self, layout: &Layout) -> Step<Vec<[T; N]>> {
        let Layout { item, count, width, .. } = *layout;
        if width != N {
            return Err(self
                .log
                .invalid(item, format_args!("has elements of {width} numbers where {N} belong")));
        }
        let mut elements = match layout.dense {
            Some(run) => self.decode(item, run)?,
            None => self.budget.hold::<[T; N]>(count).map(|()| vec![[T::default(); N]; count])?,
        };
        if let Some((indices, values)) = layout.sparse {
            for ([index], value) in
                self.decode::<u32, 1>(item, indices)?.into_iter().zip(self.decode(item, values)?)
            {
                let beyond =
                    || self.log.invalid(item, format_args!("replaces element {index}, but has {count}"));
                *elements.get_mut(index as usize).ok_or_else(beyond)? = value;
            }
        }
        Ok(elements)
    }

    fn decode<T: Number, const N: usize>(&self, item: Item, run: Run) -> Step<Vec<[T; N]>> {
        let bytes = &self.view(item, run.view)?[run.offset..];
        self.budget.hold::<[T; N]>(run.count)?;
        Ok(match run.component {
            I8 => gather(bytes, run, |bytes| T::from_f32(i8::from_le_bytes(bytes).into())),
            U8 => gather(bytes, run, |[byte]| T::from_u32(byte.into())),
            I16 => gather(bytes, run, |bytes| T::from_f32(i16::from_le_bytes(bytes).into())),
            U16 => gather(bytes, run, |bytes| T::from_u32(u16::from_le_bytes(bytes).into())),
            U32 => gather(bytes, run, |bytes| T::from_u32(u32::from_le_bytes(bytes))),
            F32 => gather(bytes, run, |bytes| T::from_f32(f32::from_le_bytes(bytes))),
        })
    }
}

fn gather<T, const N: usize, const SIZE: usize>(
    bytes: &[u8],
    run: Run,
    number: impl Fn([u8; SIZE]) -> T,
) -> Vec<[T; N]> {
    if run.stride == N * SIZE {
        let packed = &bytes.as_chunks::<SIZE>().0.as_chunks::<N>().0[..run.count];
        return packed.iter().map(|element| from_fn(|i| number(element[i]))).collect();
    }
    let element = |index: usize| bytes[index * run.stride..][..N * SIZE].as_chunks::<SIZE>().0;
    (0..run.count).map(element).map(|element| from_fn(|i| number(element[i]))).collect()
}
