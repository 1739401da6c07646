//! The network as callers may see it.

use crate::{Place, Problem};

impl Problem {
    /// Where the traveller can go from a place: the place itself, first, unless staying there is forbidden, and then
    /// the far end of each edge that leaves it. A place that the table lacks has no successors.
    ///
    /// It takes time in proportion to those edges.
    pub fn successors(&self, place: Place) -> impl Iterator<Item = Place> + '_ {
        (place.0 < self.network.places).then_some(place).into_iter().flat_map(|place| {
            let stay = self.network.may_stay(place).then_some(place);
            stay.into_iter().chain(self.network.links_from(place).map(|link| link.target))
        })
    }
}
