//! Saying why the kernel stopped.

use bytesize::ByteSize;
use gamblor_kernel::Stop;

use super::outline::Outline;
use crate::message::{counted, listed};
use crate::problem::{Bounds, Weights};
use crate::stop::carried;
use crate::{Error, ErrorKind, Message};

impl Outline<'_> {
    /// Says why the kernel stopped, once there is no wider type to try.
    pub(crate) fn explain(&self, stop: Stop) -> Error {
        match stop {
            Stop::Caller(error) => carried(error),
            Stop::Memory(bytes) => Error::new(ErrorKind::TooLarge, self.too_much_memory(bytes)),
            Stop::TooNarrow => Error::new(
                ErrorKind::TooLarge,
                Message::new(|shell| {
                    let costs = [
                        ("step-cost", self.terms.step_cost),
                        ("window-cost", self.terms.window_cost),
                        ("move-cost", self.terms.move_cost),
                        ("edge-cost", self.terms.edge_cost),
                    ];
                    let stated = costs
                        .iter()
                        .filter(|(_, cost)| *cost != 0.into())
                        .map(|(name, cost)| shell.setting(name, cost));
                    let suspects = listed(stated.chain(["the edges' own costs".to_owned()]));
                    format!(
                        "the costs are too large: over all the steps their sum might not fit in 128 bits; see {suspects}"
                    )
                }),
            ),
        }
    }

    fn too_much_memory(&self, bytes: u64) -> Message {
        let budget = ByteSize(self.resources.budget());
        let needed =
            if bytes == u64::MAX { format!("over {}", ByteSize(bytes)) } else { format!("about {}", ByteSize(bytes)) };
        let size =
            format!("{} and {}", counted(self.table.steps(), "step"), counted(self.table.places.count(), "place"));
        Message::new(|shell| {
            let stated = |option| match (option, &self.terms.weights) {
                ("length", Weights::ByPosition(_)) => "profile",
                ("quota", Weights::LastDiffers { .. }) => "energy",
                // A quota on a single window is counted as its length.
                ("length", _) if self.terms.length == Bounds::ANY => "quota",
                _ => option,
            };
            let factors =
                self.counters.causes().map(|(option, factor)| format!("{} (×{factor})", shell.option(stated(option))));
            let slow = self
                .durations
                .last()
                .filter(|&&depth| depth > 1)
                .map(|depth| format!("an edge that takes {depth} steps"));
            let hops = (self.terms.hops > 1).then(|| shell.setting("hops", self.terms.hops));
            let (causes, memory) = (listed(factors.chain(slow).chain(hops)), shell.option("memory"));
            let advice = if causes.is_empty() {
                format!("raise {memory}")
            } else {
                format!("the work is multiplied by {causes}; loosen that, or raise {memory}")
            };
            format!("planning {size} needs {needed} of memory, but {budget} is at hand: {advice}")
        })
    }
}
