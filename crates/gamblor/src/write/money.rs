//! Numbers and amounts of money as people read them. JSON and CSV keep every digit instead.

use gamblor_table::units::Currency;

use crate::Number;
use crate::message::printable;

/// The currencies that ISO 4217 gives no decimals, and those that it gives three. All others have two.
const WHOLE_CURRENCIES: &str = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";
const THOUSANDTH_CURRENCIES: &str = "BHD IQD JOD KWD LYD OMR TND";

/// An exact number in full, and an `f64` to ten digits, which hides the rounding of its sums.
pub(super) fn figure(number: Number) -> String {
    match number.as_exact() {
        Some(_) => number.to_string(),
        None => significant(number.to_f64(), 10).to_string(),
    }
}

/// A value rounded to so many significant digits.
pub(super) fn significant(value: f64, digits: usize) -> Number {
    Number::float(format!("{value:.*e}", digits - 1).parse().unwrap_or(value))
}

/// How totals in one unit are shown. Money is rounded to its usual places, and any other total is a [`figure`].
#[derive(Clone, Copy)]
pub(super) struct Money<'a> {
    unit: Option<&'a str>,
    decimals: Option<u8>,
}

impl<'a> Money<'a> {
    pub(super) fn of(unit: Option<&'a str>) -> Self {
        Self { unit, decimals: unit.and_then(usual_decimals) }
    }

    /// For totals that are known to be money, even if no currency is shown.
    pub(super) fn of_prices(unit: Option<&'a str>) -> Self {
        Self { unit, decimals: unit.and_then(usual_decimals).or(Some(2)) }
    }

    /// How many decimals are shown, if the totals are money.
    pub(super) fn decimals(self) -> Option<u8> {
        self.decimals
    }

    pub(super) fn unit(self) -> Option<String> {
        self.unit.map(printable)
    }

    /// `712.26`.
    pub(super) fn figure(self, total: Number) -> String {
        self.decimals.and_then(|decimals| fixed(total, decimals)).unwrap_or_else(|| figure(total))
    }

    /// `712.26 €`.
    pub(super) fn amount(self, total: Number) -> String {
        self.with_unit(self.figure(total))
    }

    /// The figure of a difference that is above zero: `under 0.01` if it would round to nothing.
    pub(super) fn difference(self, size: Number) -> String {
        let figure = self.figure(size);
        match self.decimals {
            Some(decimals) if figure.trim_matches(['0', '.']).is_empty() => {
                format!("under {}", Number::exact(1, decimals))
            }
            _ => figure,
        }
    }

    /// A total with enough digits to draw it. Rounding this to the usual places gives its [`figure`](Self::figure).
    pub(super) fn unrounded(self, total: Number) -> String {
        self.decimals.and(as_decimal(total)).map_or_else(|| figure(total), |decimal| decimal.to_string())
    }

    pub(super) fn with_unit(self, figure: String) -> String {
        match self.unit() {
            Some(unit) => format!("{figure} {unit}"),
            None => figure,
        }
    }

    /// `total (€)`.
    pub(super) fn heading(self, heading: &str) -> String {
        self.unit().map_or_else(|| heading.to_owned(), |unit| format!("{heading} ({unit})"))
    }
}

fn usual_decimals(unit: &str) -> Option<u8> {
    Some(match Currency::named(unit)?.code() {
        code if WHOLE_CURRENCIES.contains(code) => 0,
        code if THOUSANDTH_CURRENCIES.contains(code) => 3,
        _ => 2,
    })
}

/// An `f64` to nine decimals, so that a sum that should be 0.125 is rounded as 0.125 is.
fn as_decimal(number: Number) -> Option<Number> {
    match number.as_exact() {
        Some(_) => Some(number),
        None => format!("{:.9}", number.to_f64()).parse().ok(),
    }
}

/// A number with exactly so many decimals, a half being rounded away from zero. `None` if it passes 128 bits.
fn fixed(number: Number, decimals: u8) -> Option<String> {
    let (units, own) = as_decimal(number)?.as_exact()?;
    let size = match own.checked_sub(decimals) {
        Some(surplus) => {
            let divisor = 10u128.pow(surplus.into());
            (units.unsigned_abs() + divisor / 2) / divisor
        }
        None => units.unsigned_abs().checked_mul(10u128.pow((decimals - own).into()))?,
    };
    let sign = if units < 0 && size > 0 { "-" } else { "" };
    let one = 10u128.pow(decimals.into());
    Some(match usize::from(decimals) {
        0 => format!("{sign}{size}"),
        width => format!("{sign}{}.{:0width$}", size / one, size % one),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_hides_rounding_but_no_exact_digit() {
        assert_eq!(figure(Number::float(0.1 + 0.2)), "0.3");
        assert_eq!(figure(Number::float(-1234.56789012345)), "-1234.56789");
        assert_eq!(figure(Number::exact(123_456_789_012_345, 2)), "1234567890123.45");
    }

    #[test]
    fn money_has_its_usual_places_and_zero_has_no_sign() {
        for (unit, total, shown) in [
            ("€", Number::exact(712_255_370, 6), "712.26 €"),
            ("€", Number::exact(13, 1), "1.30 €"),
            ("€", Number::exact(-1005, 3), "-1.01 €"),
            ("€", Number::exact(-4, 3), "0.00 €"),
            ("€", Number::float(-1e-17), "0.00 €"),
            ("€", Number::float(1.005), "1.01 €"),
            ("€", Number::float(123_456_789_012.34), "123456789012.34 €"),
            ("JPY", Number::exact(12_345, 1), "1235 JPY"),
            ("KWD", Number::ONE, "1.000 KWD"),
            ("gCO2eq", Number::exact(12_345, 3), "12.345 gCO2eq"),
        ] {
            assert_eq!(Money::of(Some(unit)).amount(total), shown);
        }
        assert_eq!(Money::of(None).amount(Number::exact(4, 3)), "0.004");
        assert_eq!(Money::of(Some("€")).difference(Number::exact(4, 3)), "under 0.01");
    }
}
