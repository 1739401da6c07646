//! The types that totals are summed in, and how numbers get into and out of them.

use std::borrow::Cow;
use std::ops::{Div, Mul, Sub};

use gamblor_kernel::{Kernel, Value, max};

use crate::Number;
use crate::table::Cells;

/// A type that the kernel sums in. Integers count units of 10^−`decimals`; doubles take no notice of `decimals`.
pub(crate) trait Sum: Kernel + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    /// Whether there is a wider type to begin again in, should a reward be too large for this one.
    const HAS_WIDER: bool = !Self::ROUNDS && size_of::<Self>() < size_of::<i128>();

    /// The number, if its magnitude is within [`Value::BOUND`].
    fn from_number(number: Number, decimals: u8) -> Option<Self>;

    fn to_number(self, decimals: u8) -> Number;

    /// The cells as they are, if they are of this type.
    fn take(cells: Cells<'_>) -> Result<Cow<'_, [Self]>, Cells<'_>>;

    /// A function that turns cells of `own` decimals, already known to fit, into this type.
    fn rescale(own: u8, decimals: u8) -> impl Fn(i128) -> Self + Copy;

    /// A double that is known to be summed as one.
    fn from_f64(cell: f64) -> Self;

    /// The nearest double to the value as it stands, with no regard to decimals.
    fn to_f64(self) -> f64 {
        self.to_number(0).to_f64()
    }

    fn magnitude(self) -> Self {
        max(self, self.negated())
    }
}

macro_rules! integers {
    ($($integer:ty: $variant:ident),*) => {$(
        impl Sum for $integer {
            fn from_number(number: Number, decimals: u8) -> Option<Self> {
                Self::try_from(number.units(decimals)?).ok().filter(|units| (-Self::BOUND..=Self::BOUND).contains(units))
            }

            fn to_number(self, decimals: u8) -> Number {
                Number::exact(self.into(), decimals)
            }

            fn take(cells: Cells<'_>) -> Result<Cow<'_, [Self]>, Cells<'_>> {
                if let Cells::$variant(cells) = cells { Ok(cells) } else { Err(cells) }
            }

            #[inline(always)]
            fn rescale(own: u8, decimals: u8) -> impl Fn(i128) -> Self + Copy {
                let factor = Self::pow(10, (decimals - own).into());
                #[inline(always)]
                move |cell| (cell as Self).wrapping_mul(factor)
            }

            #[inline(always)]
            fn from_f64(cell: f64) -> Self {
                cell as Self
            }
        }
    )*};
}
integers!(i32: I32, i64: I64, i128: I128);

impl Sum for f64 {
    fn from_number(number: Number, _: u8) -> Option<Self> {
        Some(number.to_f64()).filter(|value| value.abs() <= Self::BOUND)
    }

    fn to_number(self, _: u8) -> Number {
        Number::float(self)
    }

    fn take(cells: Cells<'_>) -> Result<Cow<'_, [Self]>, Cells<'_>> {
        if let Cells::F64(cells) = cells { Ok(cells) } else { Err(cells) }
    }

    #[inline(always)]
    fn rescale(own: u8, _: u8) -> impl Fn(i128) -> Self + Copy {
        move |cell| Number::exact(cell, own).to_f64()
    }

    #[inline(always)]
    fn from_f64(cell: f64) -> Self {
        cell
    }
}
