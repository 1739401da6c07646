//! A table whose places are converted to one unit, each by a power of ten.

use std::ops::Range;
use std::sync::Arc;

use super::source::{CellType, Cells, Format, Source};
use crate::number::{MOST_DECIMALS, Number};
use crate::{Error, ErrorKind, Result};

pub(super) struct Scaled {
    source: Arc<dyn Source>,
    /// The factor of each place.
    factors: Vec<Number>,
    format: Format,
}

impl Scaled {
    pub(super) fn new(source: Arc<dyn Source>, exponents: &[i32]) -> Self {
        let factor = |&exponent: &i32| match exponent {
            0.. => Number::exact(10i128.pow(exponent.unsigned_abs()), 0),
            _ => Number::exact(1, exponent.unsigned_abs() as u8),
        };
        let original = source.format();
        let more_decimals = exponents.iter().map(|&exponent| (-exponent).max(0) as u8).max().unwrap_or(0);
        let decimals = original.decimals + more_decimals;
        let format = if original.cell_type == CellType::F64 || decimals > MOST_DECIMALS {
            Format::new(CellType::F64)
        } else {
            Format::new(CellType::I128).decimals(decimals).least_is_closed()
        };
        Self { source, factors: exponents.iter().map(factor).collect(), format }
    }
}

impl Source for Scaled {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let cells = self.source.read(steps)?;
        let original = self.source.format();
        let factors = self.factors.iter().cycle();
        if let Cells::F64(doubles) = &cells {
            let products = doubles.iter().zip(factors).map(|(double, factor)| double * factor.to_f64());
            return Ok(Cells::F64(products.collect()));
        }
        let products =
            (0..cells.len()).zip(factors).map(|(at, &factor)| Some(cells.reward(at, original)?.times(factor)));
        if self.format.cell_type == CellType::F64 {
            return Ok(Cells::F64(products.map(|product| product.map_or(f64::NAN, Number::to_f64)).collect()));
        }
        let too_large = || Error::new(ErrorKind::TooLarge, "a reward passes 128 bits once its unit is converted");
        let units = products.map(|product| match product {
            Some(number) => number.units(self.format.decimals).ok_or_else(too_large),
            None => Ok(i128::MIN),
        });
        Ok(Cells::I128(units.collect::<Result<_>>()?))
    }

    fn release(&self, steps: Range<usize>) {
        self.source.release(steps);
    }
}
