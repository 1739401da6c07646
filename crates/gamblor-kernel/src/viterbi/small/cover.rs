//! Few loads that bring each lane of a vector the values that it wants, in the order in which it wants them.

/// The most lanes that a vector has.
pub(super) const MOST_LANES: usize = 16;

/// Where a vector's lanes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Load {
    /// Each lane has the value at this position plus its own number.
    Shifted(i32),
    /// Every lane has the value at this position.
    Broadcast(i32),
    /// Every lane has 0.
    Zero,
    /// Each lane has any value of the vector at this position, or 0.
    Permuted(i32),
}

impl Load {
    fn brings(self, lanes: usize, lane: usize, position: Option<i32>) -> bool {
        match self {
            Load::Shifted(first) => position == Some(first + lane as i32),
            Load::Broadcast(at) => position == Some(at),
            Load::Zero => position.is_none(),
            Load::Permuted(first) => position.is_none_or(|at| (first..first + lanes as i32).contains(&at)),
        }
    }
}

/// Calls `emit` with each load, and the item that it brings to each lane, if any. An item is at some position, or is 0.
///
/// The best order is a shortest common supersequence. This takes whichever load serves the most lanes next, which finds
/// the diagonals of a band or a counter, and the rows of a full matrix. A broadcast wins a tie, since a shifted load
/// that spans two recent stores must wait for both. If it `permutes`, every load is of one vector as it was stored.
pub(super) fn cover<I: Copy>(
    lanes: &mut [&[I]],
    permutes: bool,
    position: impl Fn(&I) -> Option<i32>,
    mut emit: impl FnMut(Load, &[Option<I>]),
) {
    let width = lanes.len();
    loop {
        let (mut wanted, mut count) = ([(0, None); MOST_LANES], 0);
        for (lane, item) in lanes.iter().enumerate().filter_map(|(lane, items)| Some((lane, items.first()?))) {
            (wanted[count], count) = ((lane, position(item)), count + 1);
        }
        let (wanted, mut best) = (&wanted[..count], (0, Load::Zero));
        for &(lane, at) in wanted {
            let choices = match at {
                _ if permutes => [Load::Permuted(at.map_or(0, |at| at - at.rem_euclid(width as i32))); 2],
                Some(at) => [Load::Broadcast(at), Load::Shifted(at - lane as i32)],
                None => [Load::Zero; 2],
            };
            for load in choices {
                let served = wanted.iter().filter(|&&(lane, at)| load.brings(width, lane, at)).count();
                best = if served > best.0 { (served, load) } else { best };
            }
            if 2 * best.0 >= count && !permutes {
                break;
            }
        }
        if count == 0 {
            return;
        }
        let mut brought = [None; MOST_LANES];
        for &(lane, _) in wanted.iter().filter(|&&(lane, at)| best.1.brings(width, lane, at)) {
            brought[lane] = lanes[lane].split_off_first().copied();
        }
        emit(best.1, &brought[..lanes.len()]);
    }
}
