//! Piecewise-linear functions of a battery's level.
//!
//! A function is a list of closed segments, sorted, that share at most their ends. It may jump, and then has the lower
//! value at the jump. A segment may be a lone point. Where there is no segment, the function is infinite.
//!
//! A slope is always copied from a price, and never computed from two points. So rounding cannot bend a function, and
//! slopes are compared exactly.

/// Values that differ by this share of their size are equal. It is about fifty roundings.
const RELATIVE: f64 = 1e-14;

/// One straight piece of a function. Every operation keeps its `tag`, which can say where the piece came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment<T = ()> {
    pub start: f64,
    pub end: f64,
    /// The value at `start`.
    pub value: f64,
    pub slope: f64,
    pub tag: T,
}

impl Segment {
    pub fn new(start: f64, end: f64, value: f64, slope: f64) -> Self {
        Self { start, end, value, slope, tag: () }
    }

    /// This piece of `f(x)`, as a piece of `f(-x)`.
    pub fn mirrored(&self) -> Self {
        Self::new(-self.end, -self.start, self.end_value(), -self.slope)
    }
}

impl<T: Copy> Segment<T> {
    pub fn at(&self, level: f64) -> f64 {
        self.value + self.slope * (level - self.start)
    }

    pub fn end_value(&self) -> f64 {
        self.at(self.end)
    }

    /// The same line, from `start` to `end`.
    pub fn between(&self, start: f64, end: f64) -> Self {
        Self { start, end, value: self.at(start), ..*self }
    }

    pub fn shifted(&self, right: f64, up: f64) -> Self {
        Self { start: self.start + right, end: self.end + right, value: self.value + up, ..*self }
    }

    pub fn tagged<U>(&self, tag: U) -> Segment<U> {
        Segment { start: self.start, end: self.end, value: self.value, slope: self.slope, tag }
    }

    /// The level within this segment that is nearest to `level`.
    pub fn nearest(&self, level: f64) -> f64 {
        greater(self.start, lesser(level, self.end))
    }
}

/// `f64::min` without its care for NaN, which would cost three more instructions in every inner loop.
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `f64::max` without its care for NaN.
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The differences that are taken for rounding errors.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// In kWh.
    pub energy: f64,
    pub money: f64,
}

impl Tolerance {
    /// The tolerance for sums of money of about this size.
    pub fn around(&self, value: f64) -> f64 {
        self.money + RELATIVE * value.abs()
    }

    /// Whether `right` goes on from the end of `left`, with no gap and no jump.
    pub fn joins<T: Copy>(&self, left: &Segment<T>, right: &Segment<T>) -> bool {
        right.start - left.end <= self.energy && (right.value - left.end_value()).abs() <= self.around(right.value)
    }

    fn is_point<T>(&self, segment: &Segment<T>) -> bool {
        segment.end - segment.start <= self.energy
    }
}

/// Appends a segment. It joins the last one if both lie on one line, and a point is kept only if it adds something.
#[inline]
pub fn push<T: Copy + PartialEq>(function: &mut Vec<Segment<T>>, segment: Segment<T>, tolerance: &Tolerance) {
    while let Some(last) = function.last_mut() {
        if segment.start - last.end > tolerance.energy {
            break;
        }
        let jump = segment.value - last.end_value();
        let noise = tolerance.around(segment.value);
        if segment.slope == last.slope && segment.tag == last.tag && jump.abs() <= noise {
            last.end = greater(last.end, segment.end);
            return;
        }
        if tolerance.is_point(&segment) && jump >= -noise {
            return;
        }
        if !tolerance.is_point(last) || jump > noise {
            break;
        }
        function.pop();
    }
    function.push(segment);
}

/// The segments that touch the levels from `low` to `high`, uncut.
pub fn touching<T>(function: &[Segment<T>], low: f64, high: f64) -> impl Iterator<Item = &Segment<T>> {
    let first = function.partition_point(|segment| segment.end < low);
    function[first..].iter().take_while(move |segment| segment.start <= high)
}

/// Appends to `clipped` the part of `function` from `low` to `high`.
pub fn clip<T: Copy + PartialEq>(
    function: &[Segment<T>],
    low: f64,
    high: f64,
    clipped: &mut Vec<Segment<T>>,
    tolerance: &Tolerance,
) {
    let mut rest = function;
    let cut = |segment: &Segment<T>| segment.between(segment.start.clamp(low, high), segment.end.clamp(low, high));
    while let [first, later @ ..] = rest
        && first.start <= low + tolerance.energy
    {
        if first.end >= low - tolerance.energy {
            push(clipped, cut(first), tolerance);
        }
        rest = later;
    }
    let at_high_end = rest.iter().rev().take_while(|segment| segment.end >= high - tolerance.energy).count();
    let (middle, high_end) = rest.split_at(rest.len() - at_high_end);
    clipped.extend_from_slice(middle);
    for segment in high_end.iter().take_while(|segment| segment.start <= high + tolerance.energy) {
        push(clipped, cut(segment), tolerance);
    }
}

/// The least value of `segment + other`, or infinity if they share no level.
pub fn least_sum<T: Copy>(segment: &Segment<T>, other: &[Segment], slack: f64) -> f64 {
    let mut least = f64::INFINITY;
    for piece in touching(other, segment.start - slack, segment.end + slack) {
        let is_rising = segment.slope + piece.slope >= 0.0;
        let level = if is_rising { greater(segment.start, piece.start) } else { lesser(segment.end, piece.end) };
        least = lesser(least, segment.at(level) + piece.at(level));
    }
    least
}

/// The lower of a function's values at its two ends, or 0 if it is empty. Subtracting it keeps the values small.
pub fn lower_end<T: Copy>(function: &[Segment<T>]) -> f64 {
    function.first().zip(function.last()).map_or(0.0, |(first, last)| lesser(first.value, last.end_value()))
}
